// Keeps a part of a page up to date, and carries out what a button asks of the server.

import { button, h } from "../common/dom.js";
import { clearError, showError } from "../common/frame.js";
import { ApiError, call } from "../play/api.js";

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Draws what the server has at `path`, now and whenever it changes. `draw` gives the milliseconds
 * until the next look, or null for none. The function that this gives looks at once.
 * @param {string} path
 * @param {AbortSignal} leaving
 * @param {(data: any) => number | null} draw
 */
export async function follow(path, leaving, draw) {
  let [seen, timer, latest] = ["", 0, 0];
  /** @type {number | null} */
  let wait = null;
  const look = async () => {
    const turn = ++latest;
    clearTimeout(timer);
    try {
      const data = await call("GET", path);
      if (leaving.aborted || turn !== latest) return;
      if (JSON.stringify(data) !== seen) [seen, wait] = [JSON.stringify(data), draw(data)];
    } catch (error) {
      if (!seen) throw error;
      if (!leaving.aborted) showError(error);
      if (error instanceof ApiError && !error.isPassing) return;
    }
    later();
  };
  const later = () => {
    if (wait !== null && !leaving.aborted)
      timer = setTimeout(() => (document.hidden ? later() : look()), wait);
  };
  leaving.addEventListener("abort", () => clearTimeout(timer));
  await look();
  return look;
}

/**
 * Does `work`, unless `control` is at it already, and shows what goes wrong.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 */
export async function attempt(control, work) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  clearError();
  await work().catch(showError);
  control.ariaBusy = null;
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} work
 * @param {import("../common/dom.js").Attributes} attributes
 */
export function action(label, work, attributes = {}) {
  const control = button(label, () => attempt(control, work), attributes);
  return control;
}

/**
 * A row of fields and a button.
 * @param {string} verb
 * @param {[label: string, value: string, example?: string][]} fields
 * @param {(values: string[]) => Promise<unknown>} work
 */
export function form(verb, fields, work) {
  const inputs = fields.map(([, value, placeholder]) =>
    h("input", { value, placeholder, autocomplete: "off" }),
  );
  const send = h("button", {}, verb);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(send, () => work(inputs.map((input) => input.value)));
  };
  const labels = fields.map(([label], at) => h("label", {}, h("span", {}, label), inputs[at]));
  return h("form", { class: "inputs", onsubmit }, labels, send);
}
