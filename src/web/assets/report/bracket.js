// The bracket of a knockout, whole or as far as it has been shown.

import { h } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { gamesAddress } from "./addresses.js";
import { report, title } from "./data.js";

/** What it took to settle a table, where its regular games did not. @type {Record<string, string>} */
export const SETTLEMENTS = {
  extra_cycles: "after extra games",
  fewer_steps: "by using fewer steps",
  lot: "on a random tiebreak",
};

/** @param {number} round */
export function roundName(round) {
  if (report.bracket.length === 0) return `Round ${round + 1}`;
  const places = report.bracket[0].length / 2 ** round;
  return { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" }[places] ?? `Round of ${2 * places}`;
}

/** @typedef {import("./data.js").Tie} Tie */

/**
 * What an audience has seen, and the tie that it sees next.
 * @typedef {{ played: Set<Tie | undefined>, next?: Tie }} Progress
 */

/**
 * @param {number} round
 * @param {number} place
 * @param {Progress} [progress] Without it, all is shown, with a link.
 */
function tieBox(round, place, progress) {
  const isKnown = (/** @type {Tie} */ tie) =>
    tie.entrants.length === 1 || (progress?.played.has(tie) ?? true);
  const tie = report.bracket[round][place];
  const feeders = report.bracket[round - 1]?.slice(2 * place, 2 * place + 2);
  const sides = feeders?.map((feeder) => (isKnown(feeder) ? feeder.winner : null)) ?? tie.entrants;
  const line = (/** @type {number | null} */ entrant) => {
    if (entrant === null) return h("div", { class: "muted" }, "…");
    const isDecided = isKnown(tie) && tie.points && tie.winner !== null;
    const points = isKnown(tie) && tie.points && grouped(tie.points[tie.entrants.indexOf(entrant)]);
    return h(
      "div",
      { class: isDecided && (entrant === tie.winner ? "through" : "muted") },
      h("span", {}, title(entrant)),
      h("b", {}, points),
    );
  };
  const remark = tie.points ? isKnown(tie) && SETTLEMENTS[tie.by ?? ""] : "bye";
  const href = !progress && tie.points && gamesAddress(tie.entrants);
  const kind = tie === progress?.next ? "tie next" : "tie";
  return h(
    "li",
    {},
    h("a", { class: kind, href }, sides.map(line), remark && h("small", {}, remark)),
  );
}

/**
 * One round, or `count` of its ties from the place `from` on.
 * @param {number} round
 * @param {Progress} [progress]
 */
export function roundColumn(round, progress, from = 0, count = Infinity) {
  const all = [...report.bracket[round].keys()];
  const places = all.slice(from, from + count);
  const part = places.length < all.length && `: tables ${from + 1} to ${from + places.length}`;
  const boxes = places.map((place) => tieBox(round, place, progress));
  return h("section", {}, h("h3", {}, roundName(round), part), h("ol", {}, boxes));
}

export function bracket() {
  const columns = report.bracket.map((_, round) => roundColumn(round));
  return h("div", { class: "bracket scroller" }, columns);
}
