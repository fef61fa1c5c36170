// Draws ratings with their 95% intervals.

import { h } from "./dom.js";

/** @typedef {{ value: number, low: number, high: number }} Rating */

/** @param {Rating | null | undefined} rating */
export function intervalText(rating) {
  return rating ? `${rating.low} to ${rating.high}` : "";
}

/** Draws each of `ratings` to one scale. @param {Rating[]} ratings @param {number} zeroPoint */
export function intervalDrawer(ratings, zeroPoint) {
  const least = Math.min(zeroPoint, ...ratings.map((it) => it.low));
  const most = Math.max(zeroPoint, ...ratings.map((it) => it.high));
  const share = (/** @type {number} */ value) =>
    `${(100 * (value - least)) / (most - least || 1)}%`;
  return (/** @type {Rating | null | undefined} */ rating) => {
    const label = intervalText(rating);
    const attributes = rating && {
      class: "interval",
      role: "img",
      "aria-label": label,
      title: label,
      "--low": share(rating.low),
      "--high": share(rating.high),
      "--value": share(rating.value),
      "--zero": share(zeroPoint),
    };
    return attributes && h("div", attributes, h("span"));
  };
}
