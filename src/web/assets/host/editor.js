// Edits one file. A transparent text area lies over the coloured lines, so typing, selecting,
// undoing and screen readers are the browser's own.

import { h } from "../common/dom.js";
import { INDENT, closesBlock, closingIndent, colouredLines, indentOf, opensBlock } from "./lua.js";

/** @param {import("./lua.js").Token[]} tokens */
export function drawTokens(tokens) {
  return tokens.map(([text, kind]) => (kind ? h("span", { class: kind }, text) : text));
}

export class Editor {
  numbers = h("div", { class: "numbers", "aria-hidden": "true" });
  lines = h("div", { class: "lines", "aria-hidden": "true" });
  /** What each of `lines` was drawn from. @type {string[]} */
  drawn = [];
  /** After Escape, Tab moves the focus as usual. */
  letsTabGo = false;

  /** @param {string} name @param {string} text @param {() => void} onchange */
  constructor(name, text, onchange) {
    this.area = h("textarea", {
      "aria-label": name,
      "aria-description": "Tab indents. To leave, press Escape and then Tab.",
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      onkeydown: (event) => this.press(event),
      onbeforeinput: (event) => this.breakLine(event),
      oninput: () => {
        this.draw();
        onchange();
      },
    });
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.element = h(
      "div",
      { class: "editor code" },
      this.numbers,
      h("div", { class: "text" }, this.lines, this.area),
    );
    this.draw();
  }

  /** Replaces only the lines that changed, so that a mark stays with its line. */
  draw() {
    const tokens = colouredLines(this.area.value);
    const [old, now] = [this.drawn, tokens.map((line) => JSON.stringify(line))];
    const shortest = Math.min(old.length, now.length);
    let [head, tail] = [0, 0];
    while (head < shortest && old[head] === now[head]) head += 1;
    while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
    const rows = [...this.lines.children];
    rows.slice(head, old.length - tail).forEach((row) => row.remove());
    for (const line of tokens.slice(head, now.length - tail))
      this.lines.insertBefore(h("div", {}, drawTokens(line)), rows[old.length - tail] ?? null);
    if (old.length !== now.length) this.numbers.textContent = now.map((_, at) => at + 1).join("\n");
    this.drawn = now;
    // The browser scrolls the area to its caret before the lines have made room for it.
    this.element.scrollBy(this.area.scrollLeft, this.area.scrollTop);
    this.area.scrollTo(0, 0);
  }

  /** @param {{ line: number | null, kind: string, message: string }[]} problems */
  mark(problems) {
    for (const row of this.lines.querySelectorAll("[data-problem]"))
      row.removeAttribute("data-problem");
    for (const { line, kind } of problems.toReversed())
      this.lines.children[(line ?? 0) - 1]?.setAttribute(
        "data-problem",
        kind === "warning" ? kind : "error",
      );
  }

  /** @param {number} line From 1. */
  goTo(line) {
    const start = this.area.value
      .split("\n", line - 1)
      .reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, start);
    this.lines.children[line - 1]?.scrollIntoView({ block: "center", inline: "start" });
    this.element.scrollLeft = 0;
  }

  /**
   * Only `execCommand` makes a change that the browser's undo knows.
   * @param {number} start @param {number} end @param {string} text
   */
  replace(start, end, text) {
    this.area.focus();
    this.area.setSelectionRange(start, end);
    if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
  }

  /** @param {"undo" | "redo"} command */
  history(command) {
    this.area.focus();
    document.execCommand(command);
  }

  /** @param {number} at */
  lineStart(at) {
    return at === 0 ? 0 : this.area.value.lastIndexOf("\n", at - 1) + 1;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Tab" && !this.letsTabGo) {
      event.preventDefault();
      this.indent(!event.shiftKey);
    }
    if (event.key !== "Shift") this.letsTabGo = event.key === "Escape";
  }

  /** Moves the selected lines a level. @param {boolean} isDeeper */
  indent(isDeeper) {
    const { selectionStart: from, selectionEnd: to, value } = this.area;
    if (isDeeper && from === to) return this.replace(from, to, INDENT);
    const start = this.lineStart(from);
    const last = to > from && value[to - 1] === "\n" ? to - 1 : to;
    const end = (value + "\n").indexOf("\n", last);
    const old = value.slice(start, end);
    const text = isDeeper ? old.replace(/^(?=.)/gm, INDENT) : old.replace(/^(\t| {1,2})/gm, "");
    if (text !== old) this.replace(start, end, text);
    const caret = Math.max(start, from + text.length - old.length);
    if (from === to) this.area.setSelectionRange(caret, caret);
    else this.area.setSelectionRange(start, start + text.length);
  }

  /**
   * Indents a new line, and takes back the one that it ends if that closes a block. A phone's
   * keyboard sends this event, and no key.
   * @param {InputEvent} event
   */
  breakLine(event) {
    if (event.inputType !== "insertLineBreak" || !event.cancelable) return;
    event.preventDefault();
    const { selectionStart: from, selectionEnd: to, value } = this.area;
    const start = this.lineStart(from);
    const old = value.slice(start, from);
    const closing = closesBlock(old) ? closingIndent(value.slice(0, start).split("\n")) : null;
    const line =
      closing !== null && closing.length < indentOf(old).length ? closing + old.trimStart() : old;
    const next = `\n${indentOf(line)}${opensBlock(line) ? INDENT : ""}`;
    if (line === old) this.replace(from, to, next);
    else this.replace(start, to, line + next);
  }
}
