// Builds elements. Text only ever enters the page as text nodes, never as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * Sets attributes. `onclick` and its like add listeners, and `--name` sets a style property.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(
    set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes),
    ...children,
  );
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A titled box.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/**
 * A table that scrolls sideways where it does not fit.
 * @param {string} label
 * @param {[title: string, kind: string][]} columns Each kind is a class of the column's cells.
 * @param {(Child | Child[])[][]} rows
 */
export function table(label, columns, rows) {
  const heads = columns.map(([title, kind]) => h("th", { scope: "col", class: kind }, title));
  const lines = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell, at) => h("td", { class: columns[at][1] }, cell)),
    ),
  );
  const whole = h(
    "table",
    { "aria-label": label },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, lines),
  );
  return h("div", { class: "scroller" }, whole);
}

/**
 * Whether a key is meant for the control that has the focus, or for the browser.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const controls =
    event.key === " " || event.key === "Enter"
      ? "input, select, textarea, button, a, summary"
      : "input, select, textarea";
  const isOnControl = event.target instanceof Element && event.target.closest(controls);
  return (
    Boolean(isOnControl) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey
  );
}
