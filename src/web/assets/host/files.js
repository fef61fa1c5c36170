// The files of a draft, each with its tab and its editor.

import { button, fill, h } from "../common/dom.js";
import { showError } from "../common/frame.js";
import { ENTRY, saveDraft, watchDraft } from "./draft.js";
import { Editor } from "./editor.js";

export class FileTabs {
  /** @type {Map<string, Editor>} */
  editors = new Map();
  current = ENTRY;
  tabs = h("div", { class: "tabs", role: "group", "aria-label": "Files" });
  pane = h("div");

  /** @param {import("./draft.js").Files} files @param {AbortSignal} leaving */
  constructor(files, leaving) {
    const quiet = { class: "quiet" };
    this.rename = button("Rename", () => this.askName(this.current), quiet);
    this.delete = button("Delete", () => this.remove(), quiet);
    const tools = h(
      "div",
      { class: "tools" },
      button("Undo", () => this.editor.history("undo"), quiet),
      button("Redo", () => this.editor.history("redo"), quiet),
      button("Indent", () => this.editor.indent(true), { class: "quiet touch" }),
      button("New file", () => this.askName(), quiet),
      this.rename,
      this.delete,
    );
    this.element = h(
      "div",
      { class: "files" },
      h("div", { class: "toolbar" }, this.tabs, tools),
      this.pane,
    );
    this.load(files);
    watchDraft((files) => this.load(files), leaving);
  }

  get editor() {
    return /** @type {Editor} */ (this.editors.get(this.current));
  }

  /** @returns {Api.Draft} */
  get draft() {
    return {
      files: Object.fromEntries([...this.editors].map(([name, it]) => [name, it.area.value])),
    };
  }

  /** @param {import("./draft.js").Files} files */
  load(files) {
    this.editors.clear();
    fill(this.pane);
    for (const name of new Set([ENTRY, ...Object.keys(files)])) this.add(name, files[name]);
    this.show(this.editors.has(this.current) ? this.current : ENTRY);
  }

  /** @param {string} name @param {string} text */
  add(name, text) {
    const editor = new Editor(name, text, () => saveDraft(this.draft.files));
    this.editors.set(name, editor);
    // One that left the page would lose its undo history.
    this.pane.append(editor.element);
  }

  /** @param {string} name */
  show(name) {
    this.current = name;
    for (const [own, editor] of this.editors) editor.element.hidden = own !== name;
    const tab = (/** @type {string} */ own) =>
      button(
        own,
        () => {
          this.show(own);
          this.editor.area.focus();
        },
        { "aria-pressed": String(own === name) },
      );
    fill(this.tabs, [...this.editors.keys()].map(tab));
    this.rename.hidden = this.delete.hidden = name === ENTRY;
  }

  /** Adds a file, or renames one. @param {string} [old] */
  askName(old) {
    const typed = prompt(
      'The file\'s name. Load search.lua with: local search = require "search"',
      old ?? "",
    );
    const name = `${typed?.trim().replace(/\.lua$/i, "")}.lua`;
    if (!typed?.trim() || name === old) return;
    if (!/^[\w-]+(\/[\w-]+)*\.lua$/.test(name))
      return showError("A file's name has letters, digits and _, as in search.lua.");
    if (
      [...this.editors.keys()].some(
        (own) => own !== old && own.toLowerCase() === name.toLowerCase(),
      )
    )
      return showError(`There is a file ${name} already.`);
    const text = old ? this.editor.area.value : "local M = {}\n\nreturn M\n";
    if (old) this.drop(old);
    this.add(name, text);
    this.show(name);
    saveDraft(this.draft.files);
  }

  remove() {
    if (!confirm(`Delete ${this.current} from your draft?`)) return;
    this.drop(this.current);
    this.show(ENTRY);
    saveDraft(this.draft.files);
  }

  /** @param {string} name */
  drop(name) {
    this.editors.get(name)?.element.remove();
    this.editors.delete(name);
  }

  /** Marks each problem on its line, and shows the file of the first. @param {Api.Finding[]} problems */
  mark(problems) {
    for (const [name, editor] of this.editors)
      editor.mark(problems.filter((it) => it.file === name));
    const first = problems.find((it) => it.kind !== "warning")?.file;
    if (first && this.editors.has(first)) this.show(first);
  }

  /** @param {string} name @param {number} line */
  goTo(name, line) {
    if (!this.editors.has(name)) return;
    this.show(name);
    this.editor.goTo(line);
  }
}
