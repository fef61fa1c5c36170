// Draws a grid of letters, and a word's path on it. A tile is a square of side 1.

import { h, set, svg } from "../common/dom.js";
import { cellName } from "./replay.js";
import { lettering } from "./pieces.js";

const BONUSES = { DL: "double letter", DW: "double word" };

/** The height of a letter, and the most width that it may take. */
const [LETTER_SIZE, LETTER_WIDTH] = [0.46, 0.6];

/** @type {CanvasRenderingContext2D | null | undefined} */
let measurer;

/** The size at which a letter fits its tile. A conjunct can be several times as wide as an M. @param {string} text */
function sizeOf(text) {
  measurer ??= document.createElement("canvas").getContext("2d");
  if (!measurer) return LETTER_SIZE;
  measurer.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return Math.min(LETTER_SIZE, (100 * LETTER_WIDTH) / measurer.measureText(text).width);
}

export class Letters {
  /** @param {Api.Start} start With no faces, the tiles lie face down. */
  constructor({ width, height, faces }) {
    this.width = width;
    this.faces = faces ?? [];
    this.tiles = Array.from({ length: width * height }, (_, cell) =>
      this.tile(cell, faces?.[cell]),
    );
    const rows = Array.from({ length: height }, (_, row) =>
      svg("g", { role: "row" }, this.tiles.slice(row * width, (row + 1) * width)),
    );
    this.links = svg("g", { class: "layer links", "aria-hidden": "true" });
    const grid = svg(
      "g",
      { role: "grid", "aria-label": "Letters", "aria-multiselectable": "true" },
      rows,
    );
    this.picture = svg(
      "svg",
      { class: "letters", viewBox: `0 0 ${width} ${height}`, role: "presentation" },
      grid,
      this.links,
    );
    this.element = h("div", { class: "board-box", "--shape": width / height }, this.picture);
  }

  /** @param {number} cell @param {Api.Face} [face] */
  tile(cell, face) {
    const [name, [x, y]] = [cellName(cell, this.width), this.centre(cell)];
    const label = face
      ? [face.capital, `worth ${face.value}`, face.bonus && BONUSES[face.bonus], name]
      : ["face down"];
    return svg(
      "g",
      {
        class: `tile ${face?.bonus ?? ""}`,
        transform: `translate(${x} ${y})`,
        role: "gridcell",
        "data-cell": name,
        "aria-label": label.filter(Boolean).join(", "),
      },
      svg("rect", { class: "face", x: -0.43, y: -0.43, width: 0.86, height: 0.86, rx: 0.14 }),
      face && [
        lettering(face.capital, 0, 0.01, sizeOf(face.capital), "letter"),
        lettering(face.value, 0.27, 0.29, 0.16, "value"),
      ],
      face?.bonus && [
        svg("rect", { class: "bonus", x: -0.47, y: -0.47, width: 0.34, height: 0.21, rx: 0.08 }),
        lettering(face.bonus, -0.3, -0.365, 0.14, "bonus-mark"),
      ],
    );
  }

  /** What a path spells, as its tiles show it. @param {number[]} path */
  textOf(path) {
    return path.map((tile) => this.faces[tile].capital).join("");
  }

  /** @param {number} cell */
  centre(cell) {
    return [(cell % this.width) + 0.5, Math.floor(cell / this.width) + 0.5];
  }

  /**
   * Lights a path, with an arrow from each tile to the next.
   * @param {number[]} path
   * @param {"chosen" | "accepted" | "rejected"} state
   */
  light(path, state = "chosen") {
    set(this.picture, { class: `letters ${state}` });
    this.tiles.forEach((tile, cell) => {
      tile.classList.toggle("lit", path.includes(cell));
      tile.ariaSelected = String(path.includes(cell));
    });
    this.links.replaceChildren(
      ...path.slice(1).map((cell, before) => {
        const [[fromX, fromY], [x, y]] = [this.centre(path[before]), this.centre(cell)];
        const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
        const transform = `translate(${(fromX + x) / 2} ${(fromY + y) / 2}) rotate(${angle})`;
        return svg("path", { d: "M-.15-.035H0v-.07L.15 0 0 .105v-.07h-.15z", transform });
      }),
    );
  }
}
