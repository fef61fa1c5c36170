// Draws a grid or an Ultimate board. A cell is a square of side 1.

import { button, fill, h, set, svg } from "../common/dom.js";
import { cellName, columnName, hasRule } from "./replay.js";
import { glyph, lettering } from "./pieces.js";

/** The room between small boards. */
const GAP = 0.26;
/** On a board with a longer side, not every line has room for a label that can be read. */
const FULLY_LABELLED = 22;

export class Board {
  /**
   * @param {Api.Start} start
   * @param {import("./replay.js").Seat[]} seats
   */
  constructor(start, seats) {
    const { width, height } = start;
    this.start = start;
    this.seats = seats;
    this.blocked = new Set(start.blocked);
    /** @type {Map<number, { seat: number, element: SVGElement }>} */
    this.pieces = new Map();
    this.cells = Array.from({ length: width * height }, (_, cell) => {
      const [x, y] = this.corner(cell);
      return svg("rect", {
        class: "cell",
        x: x + 0.035,
        y: y + 0.035,
        width: 0.93,
        height: 0.93,
        rx: 0.11,
        role: "gridcell",
        "data-cell": cellName(cell, width),
      });
    });
    const rows = Array.from({ length: height }, (_, row) =>
      svg("g", { role: "row" }, this.cells.slice(row * width, (row + 1) * width)),
    );
    const layer = () => svg("g", { class: "layer", "aria-hidden": "true" });
    this.below = layer();
    this.pieceLayer = layer();
    this.above = layer();

    const [across, down] = [this.offset(width - 1) + 1, this.offset(height - 1) + 1];
    const margin = Math.max(across, down) * 0.065;
    const box = [-margin, -margin, across + 1.4 * margin, down + 1.4 * margin];
    const grid = svg("g", { role: "grid", "aria-label": "Board" }, rows);
    this.picture = svg(
      "svg",
      { class: "board", viewBox: box.join(" "), role: "presentation" },
      fill(layer(), this.coordinates(margin), this.edges()),
      this.below,
      grid,
      this.pieceLayer,
      this.above,
    );
    const shape = { "--shape": box[2] / box[3], "--across": box[2] };
    this.element = h("div", { class: "board-box", ...shape }, this.picture);
    if (this.isLarge)
      this.picture.addEventListener("pointerover", ({ target }) =>
        set(this.element, { title: target instanceof SVGElement && target.dataset.cell }),
      );
  }

  get isLarge() {
    return Math.max(this.start.width, this.start.height) > FULLY_LABELLED;
  }

  /** For a large board, a switch that enlarges its cells and lets it scroll. */
  zoomButton() {
    const toggle = () => {
      zoom.ariaPressed = String(this.element.classList.toggle("zoomed"));
      this.scrollToMark();
    };
    const zoom = button("Zoom", toggle, { "aria-pressed": "false" });
    return this.isLarge ? zoom : null;
  }

  /** Centres the hint or the latest move, if it is outside the zoomed part. */
  scrollToMark() {
    if (!this.element.classList.contains("zoomed")) return;
    const mark = this.picture.querySelector(".hint") ?? this.picture.querySelector(".last");
    const [cell, box] = [mark?.getBoundingClientRect(), this.element.getBoundingClientRect()];
    if (!cell) return;
    const [left, top] = [cell.left - box.left, cell.top - box.top];
    const { clientWidth: width, clientHeight: height } = this.element;
    if (left < 0 || top < 0 || left + cell.width > width || top + cell.height > height)
      this.element.scrollBy(left - width / 2, top - height / 2);
  }

  /** @param {number} line A row or a column. */
  offset(line) {
    return line + (this.start.side ? Math.floor(line / this.start.side) * GAP : 0);
  }

  /** @param {number} cell */
  corner(cell) {
    return [this.offset(cell % this.start.width), this.offset(Math.floor(cell / this.start.width))];
  }

  /** A floor under a board with gravity, and a dashed edge where runs go on across it. */
  edges() {
    const { width, height } = this.start;
    const floor = svg("rect", { class: "floor", y: height, width, height: 0.06, rx: 0.03 });
    const edge = svg("rect", {
      class: "open-edge",
      x: -0.02,
      y: -0.02,
      width: width + 0.04,
      height: height + 0.04,
    });
    return [hasRule(this.start, "wrap") && edge, hasRule(this.start, "gravity") && floor];
  }

  /**
   * Under gravity, the cell on which a piece comes to rest if it is let go at `cell`.
   * @param {number} cell
   * @param {string} playable
   */
  landing(cell, playable) {
    const { width } = this.start;
    if (!hasRule(this.start, "gravity")) return cell;
    const step = this.pieces.has(cell) ? -width : width;
    for (let at = cell; at >= 0 && at < playable.length && !this.blocked.has(at); at += step)
      if (playable[at] === "1") return at;
    return cell;
  }

  /**
   * The path of a line. Where it crosses an edge, it runs to that edge and on from the other.
   * @param {number[]} line
   */
  linePath(line) {
    const centres = line.map((cell) => this.corner(cell).map((at) => at + 0.5));
    const steps = centres.map((to, index) => {
      const from = centres[index - 1];
      if (!from) return `M${to}`;
      const moves = to.map((at, axis) => at - from[axis]);
      if (!hasRule(this.start, "wrap") || moves.every((by) => Math.abs(by) <= 1)) return `L${to}`;
      const half = moves.map((by) => (Math.abs(by) > 1 ? -Math.sign(by) : by) / 2);
      return `l${half}M${to.map((at, axis) => at - half[axis])}L${to}`;
    });
    return steps.join("");
  }

  /** @param {number} margin */
  coordinates(margin) {
    const [size, away] = [margin * 0.52, -margin * 0.58];
    const stride = this.isLarge ? Math.ceil(size * 1.8) : 1;
    const lines = (/** @type {number} */ length) =>
      Array.from({ length: Math.ceil(length / stride) }, (_, at) => at * stride);
    return [
      ...lines(this.start.width).map((at) =>
        lettering(columnName(at), this.offset(at) + 0.5, away, size, "coordinate"),
      ),
      ...lines(this.start.height).map((at) =>
        lettering(at + 1, away, this.offset(at) + 0.5, size, "coordinate"),
      ),
    ];
  }

  /**
   * @param {import("./replay.js").Position} position
   * @param {{ playable?: string, turn?: number | null, hint?: number, blunder?: number }} marks
   */
  show(position, { playable = "", turn, hint, blunder } = {}) {
    const { owners, last, line } = position;
    const winning = new Set(this.start.side ? [] : line);
    this.cells.forEach((element, cell) => {
      const seat = owners.get(cell);
      const states = {
        blocked: this.blocked.has(cell),
        playable: playable[cell] === "1",
        last: cell === last,
        winning: winning.has(cell),
        hint: cell === hint,
        blunder: cell === blunder,
      };
      const named = Object.entries(states)
        .filter(([, holds]) => holds)
        .map(([name]) => name);
      const kind = ["cell", `seat-${seat ?? turn ?? 0}`, ...named].join(" ");
      const label = [
        element.dataset.cell,
        seat ? this.seats[seat - 1].piece : "empty",
        ...named,
      ].join(", ");
      if (element.ariaLabel !== label || element.classList.value !== kind)
        set(element, { class: kind, "aria-label": label });
      this.place(cell, seat, cell === last);
    });
    this.drawGroups(position.groups, turn);
    this.scrollToMark();
    if (line.length > 0) {
      const kind = `winning-line seat-${owners.get(last ?? line[0])}`;
      this.above.append(
        svg("path", {
          class: kind,
          d: this.linePath(line),
          "stroke-width": this.start.side ? 0.2 : 0.07,
        }),
      );
    }
  }

  /** @param {number} cell @param {number | undefined} seat @param {boolean} isNew */
  place(cell, seat, isNew) {
    const present = this.pieces.get(cell);
    if (present?.seat === seat) return;
    present?.element.remove();
    this.pieces.delete(cell);
    if (seat === undefined) return;
    const element = this.piece(seat, this.corner(cell), 1);
    if (isNew && hasRule(this.start, "gravity")) {
      let rows = 0;
      for (
        let at = cell - this.start.width;
        at >= 0 && !this.blocked.has(at);
        at -= this.start.width
      )
        rows += 1;
      element.classList.add("dropped");
      element.style.setProperty("--rows", String(rows));
    }
    this.pieces.set(cell, { seat, element });
    this.pieceLayer.append(element);
  }

  /** @param {number} seat @param {number[]} corner @param {number} side */
  piece(seat, [x, y], side) {
    const transform = `translate(${x + side / 2} ${y + side / 2}) scale(${side})`;
    return svg(
      "g",
      { class: `piece seat-${seat}`, transform },
      glyph(this.seats[seat - 1].piece ?? ""),
    );
  }

  /** @param {string} groups @param {number | null | undefined} turn */
  drawGroups(groups, turn) {
    const { width, side = 1 } = this.start;
    fill(this.below);
    fill(this.above);
    [...groups].forEach((mark, group) => {
      const across = width / side;
      const [x, y] = this.corner(
        Math.floor(group / across) * side * width + (group % across) * side,
      );
      const plate = (/** @type {string} */ kind) =>
        svg("rect", {
          class: kind,
          x: x - 0.05,
          y: y - 0.05,
          width: side + 0.1,
          height: side + 0.1,
          rx: 0.19,
        });
      const winner = Number(mark);
      if (mark === "+") this.below.append(plate(`group active seat-${turn ?? 0}`));
      else if (mark === "=") this.above.append(plate("group drawn"));
      else if (winner)
        this.above.append(
          svg(
            "g",
            { class: "won" },
            plate(`group seat-${winner}`),
            this.piece(winner, [x, y], side),
          ),
        );
    });
  }
}
