// The bracket of a knockout, whole or as far as it has been shown.

import { h } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { gamesAddress } from "./addresses.js";
import { report, title } from "./data.js";

/** What decided a table, where its regular games did not. @type {Record<string, string>} */
export const TIEBREAKS = {
  extra_cycles: "after extra games",
  fewer_steps: "by using fewer steps",
  lot: "on a random tiebreak",
};

/** @param {number} round */
export function roundName(round) {
  if (report.bracket.length === 0) return `Round ${round + 1}`;
  const slots = report.bracket[0].length / 2 ** round;
  return { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" }[slots] ?? `Round of ${2 * slots}`;
}

/** @typedef {import("./data.js").Slot} Slot */

/**
 * What an audience has seen, and the slot that it sees next.
 * @typedef {{ played: Set<Slot | undefined>, next?: Slot }} Progress
 */

/**
 * @param {number} round
 * @param {number} index
 * @param {Progress} [progress] Without it, all is shown, with a link.
 */
function slotBox(round, index, progress) {
  const isKnown = (/** @type {Slot} */ slot) =>
    slot.players.length === 1 || (progress?.played.has(slot) ?? true);
  const slot = report.bracket[round][index];
  const feeders = report.bracket[round - 1]?.slice(2 * index, 2 * index + 2);
  const sides = feeders?.map((feeder) => (isKnown(feeder) ? feeder.winner : null)) ?? slot.players;
  const line = (/** @type {number | null} */ entrant) => {
    if (entrant === null) return h("div", { class: "muted" }, "…");
    const isDecided = isKnown(slot) && slot.points && slot.winner !== null;
    const points =
      isKnown(slot) && slot.points && grouped(slot.points[slot.players.indexOf(entrant)]);
    return h(
      "div",
      { class: isDecided && (entrant === slot.winner ? "through" : "muted") },
      h("span", {}, title(entrant)),
      h("b", {}, points),
    );
  };
  const remark = slot.points ? isKnown(slot) && TIEBREAKS[slot.by ?? ""] : "bye";
  const href = !progress && slot.points && gamesAddress(slot.players);
  const kind = slot === progress?.next ? "bracket-slot next" : "bracket-slot";
  return h(
    "li",
    {},
    h("a", { class: kind, href }, sides.map(line), remark && h("small", {}, remark)),
  );
}

/**
 * One round, or `count` of its slots from the index `from` on.
 * @param {number} round
 * @param {Progress} [progress]
 */
export function roundColumn(round, progress, from = 0, count = Infinity) {
  const all = [...report.bracket[round].keys()];
  const indices = all.slice(from, from + count);
  const part = indices.length < all.length && `: tables ${from + 1} to ${from + indices.length}`;
  const boxes = indices.map((index) => slotBox(round, index, progress));
  return h("section", {}, h("h3", {}, roundName(round), part), h("ol", {}, boxes));
}

export function bracket() {
  const columns = report.bracket.map((_, round) => roundColumn(round));
  return h("div", { class: "bracket scroller" }, columns);
}
