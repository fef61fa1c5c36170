// Turns drags, clicks and keys on a letter grid into paths.

import { addCursor } from "../board/cursor.js";
import { isTaken } from "../common/dom.js";

/** A drag takes a tile only this near its centre, so a diagonal passes between the other two. */
const REACH = 0.4;
/** A fast drag is followed in strides of this length, so that it skips no tile. */
const STRIDE = 0.1;

export class Speller {
  /** @type {number[]} */
  path = [];
  /** @type {{ at: DOMPoint, hasMoved: boolean, wasLast: boolean } | null} */
  press = null;

  /**
   * @param {import("../board/letters.js").Letters} letters
   * @param {number[][]} neighbours By tile, those that may follow it.
   * @param {{ onchange: (path: number[]) => void, onword: (path: number[]) => void }} listener
   * @param {AbortSignal} signal Ends the spelling.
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
  }

  /** @param {number[]} path */
  set(path) {
    if (!this.signal.aborted) this.listener.onchange((this.path = path));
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
    const { path } = this;
    this.set([]);
    if (path.length > 0) this.listener.onword(path);
  }

  /** @param {PointerEvent} event */
  point({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(
      this.letters.picture.getScreenCTM()?.inverse(),
    );
  }

  /** The tile whose centre is nearest, if that is near enough. @param {number} x @param {number} y @param {number} reach */
  tileAt(x, y, reach) {
    const distances = this.letters.tiles.map((_, tile) =>
      Math.hypot(this.letters.centre(tile)[0] - x, this.letters.centre(tile)[1] - y),
    );
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : undefined;
  }

  /** @param {PointerEvent} event */
  down(event) {
    const at = this.point(event);
    const tile = this.tileAt(at.x, at.y, Math.SQRT1_2);
    if (tile === undefined || event.button !== 0 || !event.isPrimary) return;
    this.letters.picture.setPointerCapture(event.pointerId);
    this.press = { at, hasMoved: false, wasLast: tile === this.path.at(-1) };
    this.choose(tile);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (!this.press || !event.isPrimary) return;
    const [from, to] = [this.press.at, this.point(event)];
    const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
    for (let stride = 1; stride <= strides; stride += 1) {
      const share = stride / strides;
      const tile = this.tileAt(
        from.x + (to.x - from.x) * share,
        from.y + (to.y - from.y) * share,
        REACH,
      );
      if (tile !== undefined && (tile === this.path.at(-2) || this.mayFollow(tile))) {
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
    // Letting go of a single tile is a change of mind.
    if (this.path.length > 1) this.finish();
    else this.set([]);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (isTaken(event)) return;
    if (event.key === "Enter") this.finish();
    else if (event.key === "Escape") this.set([]);
    else if (event.key === "Backspace") this.set(this.path.slice(0, -1));
  }
}
