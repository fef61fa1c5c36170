// A seat's piece. Its shape tells seats apart, and its colour only helps.

import { svg } from "../common/dom.js";

/**
 * A piece that fills a square of side 1 about the origin.
 * @param {string} piece
 */
export function glyph(piece) {
  if (piece === "X") return svg("path", { class: "stroke", d: "M-.25-.25l.5.5m0-.5l-.5.5" });
  if (piece === "O") return svg("circle", { class: "stroke", r: 0.27 });
  return lettering(piece, 0, 0, 0.68, "glyph");
}

/**
 * Centred text. It is set large and scaled down, since browsers round very small font sizes.
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} kind
 */
export function lettering(text, x, y, size, kind) {
  return svg(
    "text",
    { class: kind, y: 35, transform: `translate(${x} ${y}) scale(${size / 100})` },
    text,
  );
}

/**
 * A small picture of a seat's piece, or of its number in a game that has no pieces.
 * @param {import("./replay.js").Seat[]} seats
 * @param {number} seat
 */
export function badge(seats, seat) {
  const piece = seats[seat - 1].piece ?? String(seat);
  const attributes = {
    class: `badge seat-${seat}`,
    viewBox: "-.5 -.5 1 1",
    role: "img",
    "aria-label": piece,
  };
  return svg("svg", attributes, glyph(piece));
}
