// People's wins, draws and losses, and the small print of a game.

import { describeFailure } from "../board/replay.js";
import { h, table } from "../common/dom.js";
import { grouped, sentence } from "../common/wording.js";

/** @typedef {import("./api.js").RecordLine} RecordLine */

/** @param {string} text */
export function warningBox(text) {
  return h("p", { class: "warning" }, sentence(text));
}

/** @param {RecordLine} line */
function tally({ player, against, wins, draws, losses }) {
  const figure = (/** @type {number} */ count, /** @type {string} */ label) =>
    h("span", {}, h("b", {}, grouped(count)), ` ${label} `);
  return h(
    "div",
    { class: "tally" },
    h("span", { class: "muted" }, `${player} against ${against} `),
    figure(wins, "won"),
    figure(draws, "drawn"),
    figure(losses, "lost"),
  );
}

/**
 * What to say of a game in which a bot failed before a person had moved.
 * @param {import("./api.js").View} view
 */
export function uncountedNews({ uncounted, seats }) {
  return (
    uncounted && {
      headline: describeFailure(seats[uncounted.seat - 1], uncounted.failure),
      detail: "This game does not count. Fix the script, and start again.",
    }
  );
}

/**
 * The record of those who play this game, its warnings, and its rules.
 * @param {import("./api.js").View} view
 */
export function footnotes(view) {
  return [
    ...view.records.map(tally),
    ...(view.uncounted && view.turn !== null && view.records.length > 0
      ? [warningBox("A bot failed before anyone had moved, so this game does not count")]
      : []),
    ...view.warnings.map(warningBox),
    h("p", { class: "muted small" }, `${sentence(view.rules)} Seed ${view.seed}.`),
  ];
}

/** @param {RecordLine[]} lines */
export function recordTable(lines) {
  const rows = lines.map((line) => [
    [
      h("div", {}, `${line.player} against ${line.against}`),
      h("div", { class: "muted small" }, line.game, line.level && ` · now at level ${line.level}`),
    ],
    ...[line.wins, line.draws, line.losses].map(grouped),
  ]);
  return table(
    "Record",
    [
      ["Game", "text"],
      ["Wins", "figure"],
      ["Draws", "figure"],
      ["Losses", "figure"],
    ],
    rows,
  );
}
