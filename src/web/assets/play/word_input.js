// Turns drags, clicks and keys on a letter grid into paths, and typing into words.

import { addCursor } from "../board/cursor.js";
import { h, isTaken } from "../common/dom.js";
import { typedPath } from "./typed_path.js";

/** A drag takes a tile only this near its centre, so a diagonal passes between the other two. */
const DRAG_RADIUS = 0.4;
/** A fast drag is followed in steps of this length, so that it skips no tile. */
const DRAG_STEP = 0.1;

const HINTS = {
  idle: "Drag across letters, tap them, or type a word.",
  dragging: "Release to submit it.",
  started: "Tap the next letter.",
  tapping: "Tap the last tile again, or press Enter, to submit it.",
  typing: "Press Enter to submit it.",
};

/**
 * A word that is being spelled.
 * @typedef {object} PartialWord
 * @property {string} text
 * @property {number[]} path The tiles to light. Of typed text, they may be only its start.
 * @property {boolean} isTyped
 */

export class WordInput {
  /** @type {number[]} */
  path = [];
  /** @type {{ at: DOMPoint, tile: number, hasMoved: boolean, wasLast: boolean } | null} */
  press = null;
  /** A hidden field for typed text. Dead keys and input methods work only in a real field. */
  field = h("input", {
    class: "unseen",
    "aria-label": "Type a word",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 200,
  });

  /**
   * @param {import("../board/letters.js").Letters} letters
   * @param {number[][]} neighbours By tile, those that may follow it.
   * @param {{ onchange: (word: PartialWord) => void, onword: (word: PartialWord) => void }} listener
   * @param {AbortSignal} signal Removes the listeners.
   */
  constructor(letters, neighbours, listener, signal) {
    this.letters = letters;
    this.neighbours = neighbours;
    this.listener = listener;
    this.signal = signal;
    const { picture } = letters;
    picture.addEventListener("pointerdown", (event) => this.down(event), { signal });
    picture.addEventListener("pointermove", (event) => this.drag(event), { signal });
    picture.addEventListener("pointerup", (event) => this.up(event), { signal });
    picture.addEventListener("pointercancel", () => (this.press = null), { signal });
    addEventListener("keydown", (event) => this.key(event), { signal });
    addCursor(picture, letters.tiles, letters.width, [" "], (tile) =>
      tile === this.path.at(-1) ? this.finish() : this.choose(tile),
    );
    this.field.addEventListener("input", () => this.type(), { signal });
    this.field.addEventListener("keydown", (event) => this.keyInField(event), { signal });
    letters.element.append(this.field);
    // On a touch screen, the focus would bring up a keyboard over the tiles.
    if (matchMedia("(pointer: fine)").matches) queueMicrotask(() => this.focusField());
  }

  /** @returns {PartialWord} */
  get word() {
    const typed = this.field.value.trim();
    return {
      text: typed || this.letters.textOf(this.path),
      path: this.path,
      isTyped: typed !== "",
    };
  }

  /** What to do next. */
  get hint() {
    if (this.word.isTyped) return HINTS.typing;
    if (this.path.length === 0) return HINTS.idle;
    if (this.press?.hasMoved) return HINTS.dragging;
    return this.path.length === 1 ? HINTS.started : HINTS.tapping;
  }

  /** @param {number[]} path */
  set(path) {
    if (this.signal.aborted) return;
    this.path = path;
    this.field.value = "";
    this.listener.onchange(this.word);
  }

  type() {
    this.path = typedPath(this.field.value.trim(), this.letters.faces, this.neighbours);
    this.listener.onchange(this.word);
  }

  focusField() {
    this.field.focus({ preventScroll: true });
  }

  /** Goes back to a tile of the path, on to a neighbour, or else starts again there. @param {number} tile */
  choose(tile) {
    if (this.path.includes(tile)) this.set(this.path.slice(0, this.path.indexOf(tile) + 1));
    else this.set(this.mayFollow(tile) ? [...this.path, tile] : [tile]);
  }

  /** @param {number} tile */
  mayFollow(tile) {
    return (
      this.neighbours[this.path[this.path.length - 1]]?.includes(tile) && !this.path.includes(tile)
    );
  }

  finish() {
    const { word } = this;
    this.set([]);
    if (word.text) this.listener.onword(word);
  }

  /** @param {PointerEvent} event */
  point({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(
      this.letters.picture.getScreenCTM()?.inverse(),
    );
  }

  /** The tile whose centre is nearest, if that is near enough. @param {number} x @param {number} y @param {number} radius */
  tileAt(x, y, radius) {
    const distances = this.letters.tiles.map((_, tile) =>
      Math.hypot(this.letters.centre(tile)[0] - x, this.letters.centre(tile)[1] - y),
    );
    const least = Math.min(...distances);
    return least <= radius ? distances.indexOf(least) : undefined;
  }

  /** @param {PointerEvent} event */
  down(event) {
    const at = this.point(event);
    const tile = this.tileAt(at.x, at.y, Math.SQRT1_2);
    if (tile === undefined || event.button !== 0 || !event.isPrimary) return;
    this.letters.picture.setPointerCapture(event.pointerId);
    this.press = { at, tile, hasMoved: false, wasLast: tile === this.path.at(-1) };
    this.choose(tile);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (!this.press || !event.isPrimary) return;
    const [from, to] = [this.press.at, this.point(event)];
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / DRAG_STEP);
    for (let step = 1; step <= steps; step += 1) {
      const share = step / steps;
      const tile = this.tileAt(
        from.x + (to.x - from.x) * share,
        from.y + (to.y - from.y) * share,
        DRAG_RADIUS,
      );
      if (tile === undefined) continue;
      // A drag is a whole word, so it drops the tiles that were tapped before it.
      if (!this.press.hasMoved && this.neighbours[this.press.tile].includes(tile))
        this.path = [this.press.tile];
      if (tile === this.path.at(-2) || this.mayFollow(tile)) {
        this.press.hasMoved = true;
        this.choose(tile);
      }
    }
    this.press.at = to;
  }

  /** @param {PointerEvent} event */
  up(event) {
    if (!this.press || !event.isPrimary) return;
    const { hasMoved, wasLast } = this.press;
    this.press = null;
    if (!hasMoved && !wasLast) return;
    // Releasing on a single tile cancels the word.
    if (this.path.length > 1) this.finish();
    else this.set([]);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (isTaken(event)) return;
    if (event.key === "Enter") this.finish();
    else if (event.key === "Escape") this.set([]);
    else if (event.key === "Backspace") this.set(this.path.slice(0, -1));
    // The key then goes to the field.
    else if (/^(\p{L}\p{M}*|\p{M}+|Dead|Process)$/u.test(event.key)) this.focusField();
  }

  /** @param {KeyboardEvent} event */
  keyInField(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") this.finish();
    else if (event.key === "Escape") this.set([]);
    else if (event.key === "Backspace" && !this.field.value) this.set(this.path.slice(0, -1));
    else if (event.key.startsWith("Arrow") && !this.field.value)
      this.letters.tiles.find((tile) => tile.tabIndex === 0)?.focus();
    else return;
    event.preventDefault();
  }
}
