// The bracket of a knockout, whole or as far as it has been shown.

import { h } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { report, title } from "./data.js";

/** What it took to settle a table, where its regular games did not. @type {Record<string, string>} */
export const SETTLEMENTS = {
  extra_cycles: "after extra games",
  fewer_steps: "on fewer steps",
  lot: "by lot",
};

/** @param {number} round */
export function roundName(round) {
  if (report.bracket.length === 0) return `Round ${round + 1}`;
  const places = report.bracket[0].length / 2 ** round;
  return { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" }[places] ?? `Round of ${2 * places}`;
}

/**
 * @param {(tie: import("./data.js").Tie) => boolean} [isPlayed] Without it, all is shown, with links.
 * @param {import("./data.js").Tie} [next] The tie to point out.
 */
export function bracket(isPlayed, next, firstRound = 0) {
  const isKnown = (/** @type {import("./data.js").Tie} */ tie) =>
    tie.entrants.length === 1 || (isPlayed?.(tie) ?? true);
  const columns = report.bracket.map((ties, round) => {
    const boxes = ties.map((tie, place) => {
      const feeders = report.bracket[round - 1]?.slice(2 * place, 2 * place + 2);
      const sides =
        feeders?.map((feeder) => (isKnown(feeder) ? feeder.winner : null)) ?? tie.entrants;
      const line = (/** @type {number | null} */ entrant) => {
        if (entrant === null) return h("div", { class: "muted" }, "…");
        const isDecided = isKnown(tie) && tie.points && tie.winner !== null;
        const points =
          isKnown(tie) && tie.points && grouped(tie.points[tie.entrants.indexOf(entrant)]);
        return h(
          "div",
          { class: isDecided && (entrant === tie.winner ? "through" : "muted") },
          h("span", {}, title(entrant)),
          h("b", {}, points),
        );
      };
      const remark = tie.points ? isKnown(tie) && SETTLEMENTS[tie.by ?? ""] : "bye";
      const href = !isPlayed && tie.points && `#/games/${tie.entrants.join("/")}`;
      return h(
        "li",
        {},
        h(
          "a",
          { class: tie === next ? "tie next" : "tie", href },
          sides.map(line),
          remark && h("small", {}, remark),
        ),
      );
    });
    return h("section", {}, h("h3", {}, roundName(round)), h("ol", {}, boxes));
  });
  return h("div", { class: "bracket scroller" }, columns.slice(firstRound));
}
