// What surrounds every view: the bar, the theme, messages, and the address after the `#`.

import { button, fill, h } from "./dom.js";

const announcer = h("div", { class: "unseen", "aria-live": "polite" });
const alerts = h("div", { class: "alerts", role: "alert" });
const main = h("main", { tabindex: -1 });

/**
 * A preference. A browser may refuse to keep them, and then they last as long as the page.
 * @param {string} name
 * @param {string} [value] Stored if it is given.
 */
export function preference(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`ttt.${name}`, value);
    return localStorage.getItem(`ttt.${name}`);
  } catch {
    return value ?? null;
  }
}

/**
 * Has a screen reader say this.
 * @param {string} text
 */
export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.children.length > 5) announcer.firstChild?.remove();
}

/** Empties the region that a screen reader's user can still read. */
export function clearAnnouncements() {
  fill(announcer);
}

/**
 * Shows what went wrong until it is dismissed or cleared, or the view changes.
 * @param {unknown} error
 * @param {() => unknown} [retry] Offered in place of dismissing it.
 */
export function showError(error, retry) {
  const text = error instanceof Error ? error.message : String(error);
  const close = () => {
    clearError();
    retry?.();
  };
  const choice = button(retry ? "Try again" : "Dismiss", close);
  fill(alerts, h("div", { class: "alert" }, h("p", {}, text), choice));
}

export function clearError() {
  fill(alerts);
}

/** Shows the view that the address names again. */
export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * A control that was worked with a mouse or a finger gives up the focus. Otherwise it would take
 * the Space, Enter or arrow that is meant for the game. Tab still goes on from it.
 */
function returnKeysToPage() {
  let isByPointer = false;
  const release = (/** @type {string} */ controls) => () => {
    const { activeElement: control } = document;
    if (isByPointer && control instanceof HTMLElement && control.matches(controls)) control.blur();
  };
  addEventListener("pointerdown", () => (isByPointer = true), { capture: true });
  addEventListener("keydown", () => (isByPointer = false), { capture: true });
  addEventListener("click", release("button, a, [type=range]"));
  addEventListener("change", release("select, [type=range]"));
}

function themeSwitch() {
  const root = document.documentElement;
  root.dataset.theme = preference("theme") ?? "";
  const toggle = () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = preference("theme", isDark ? "light" : "dark") ?? "";
  };
  const label = "Switch between light and dark";
  return button("", toggle, { class: "quiet theme", "aria-label": label, title: label });
}

/**
 * A view, and what to do once it is in the page.
 * @typedef {{ title: string, element: HTMLElement, onshown?: () => void }} Page
 */

/**
 * Shows the view that the address names, now and whenever the address changes.
 * @param {string} home The address of the start.
 * @param {[title: string, address: string][]} links
 * @param {(parts: string[], leaving: AbortSignal) => Page | Promise<Page | null>} view
 */
export function runPages(home, links, view) {
  const anchors = links.map(([title, href]) => h("a", { href }, title));
  const brand = h("a", { class: "brand", href: home, "aria-label": "ttt, start page" }, "ttt");
  document.body.append(
    h("header", { class: "bar" }, brand, h("nav", {}, anchors), themeSwitch()),
    alerts,
    main,
    announcer,
  );

  let visit = new AbortController();
  const show = async () => {
    visit.abort();
    const { signal } = (visit = new AbortController());
    clearError();
    clearAnnouncements();
    /** @type {Page | null} */
    let page;
    try {
      page = await view(location.hash.split("/").slice(1), signal);
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      const back = h("a", { class: "button primary", href: home }, "Go to the start page");
      page = {
        title: "Not available",
        element: h(
          "div",
          { class: "card notice" },
          h("h1", {}, "This cannot be shown"),
          h("p", {}, text),
          back,
        ),
      };
    }
    if (!page || signal.aborted) return;
    document.title = `${page.title} · ttt`;
    for (const anchor of anchors)
      anchor.ariaCurrent = (location.hash || home).startsWith(anchor.hash) ? "page" : null;
    fill(main, page.element).focus({ preventScroll: true });
    scrollTo(0, 0);
    page.onshown?.();
  };
  returnKeysToPage();
  addEventListener("hashchange", show);
  show();
}
