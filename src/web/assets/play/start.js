// The start page: a new game, the games under way, and the record.

import { button, card, h } from "../common/dom.js";
import { showError } from "../common/frame.js";
import { capitalised } from "../common/wording.js";
import { call } from "./api.js";
import { recordTable, warningBox } from "./records.js";
import { StartForm } from "./start_form.js";

/** @param {Api.Heading} game */
function openGame({ id, rules, seats }) {
  const link = h("a", { href: `#/game/${id}` }, seats.map((seat) => seat.name).join(" against "));
  /** @type {() => Promise<void>} */
  const close = () => call("DELETE", `games/${id}`).then(() => line.remove(), showError);
  const line = h(
    "li",
    {},
    h("div", {}, link, h("div", { class: "muted small" }, capitalised(rules))),
    button("Close", close, { class: "quiet" }),
  );
  return line;
}

/** @param {Api.Overview} overview @param {string} [note] Why the page is shown. */
export function startPage({ games, under_way, records, warning }, note) {
  const empty = warning
    ? warningBox(warning)
    : h("p", { class: "muted" }, "Your wins, draws and losses will be kept here.");
  return h(
    "div",
    { class: "start" },
    note && h("p", { class: "card note", role: "status" }, note),
    new StartForm(games).element,
    h(
      "div",
      { class: "stack" },
      under_way.length > 0 &&
        card("Under way", h("ul", { class: "open-games" }, under_way.map(openGame))),
      card("Record", records.length > 0 ? recordTable(records) : empty),
    ),
  );
}
