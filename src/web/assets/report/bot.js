// One bot's page: its results, its forfeits and the budget that it used.

import { failureBox } from "../board/log.js";
import { card, h, table } from "../common/dom.js";
import { counted, grouped } from "../common/wording.js";
import { botAddress, botLink, gameAddress } from "./addresses.js";
import { report, title } from "./data.js";
import { ownGames } from "./games.js";
import { intervalText } from "../common/interval.js";
import { rankRangeText } from "./standings.js";

/** @typedef {import("./data.js").Row} Row */

/** @param {string} first @param {string[]} others @returns {[string, string][]} */
function columns(first, others) {
  return [
    [first, "text"],
    ...others.map((name) => /** @type {[string, string]} */ ([name, "figure"])),
  ];
}

/** @param {Row} row */
function figures(row) {
  const { rank, byes, rating, score } = row;
  const range = row.rank_range ? `; 95% range: ${rankRangeText(row)}` : "";
  const { points, games, wins, draws, losses } = score;
  const figure = (/** @type {string[]} */ [label, value, remark]) =>
    h(
      "div",
      { class: "card" },
      h("span", { class: "muted small" }, label),
      h("b", {}, value),
      h("span", { class: "muted small" }, remark),
    );
  const all = [
    ...(rank > 0 ? [["Rank", grouped(rank), `of ${grouped(report.rows.length)}${range}`]] : []),
    [
      "Points",
      grouped(points),
      `from ${counted(games, "game")}${byes > 0 ? ` and ${counted(byes, "bye")}` : ""}`,
    ],
    ["Results", [wins, draws, losses].map(grouped).join("–"), "won, drawn, lost"],
  ];
  if (rating) all.push(["Rating", String(rating.value), `95% interval: ${intervalText(rating)}`]);
  return h("div", { class: "figures" }, all.map(figure));
}

/** @param {import("./data.js").Failure} failure */
function fault(failure) {
  const where =
    "The error's text is not public. The teacher can give its author a page that has it.";
  return [failureBox(failure), failure.message === null && h("p", { class: "muted small" }, where)];
}

/** @param {Row} row */
function forfeits({ forfeit, score, fails_to_load, load_failure }) {
  if (!forfeit && !fails_to_load)
    return card("Forfeits", h("p", { class: "muted" }, "It never forfeited."));
  if (!forfeit)
    return card(
      "Why it has no games",
      load_failure ? fault(load_failure) : h("p", {}, "It fails to load. ttt check says why."),
    );
  const { count, failure, game } = forfeit;
  return card(
    "Forfeits",
    h(
      "p",
      {},
      `It forfeited ${grouped(score.forfeits)} of ${counted(score.games, "game")}. The most common cause (${failure.reason}, ${counted(count, "time")}):`,
    ),
    fault(failure),
    game !== null && h("a", { href: gameAddress(game) }, "Watch a game that it forfeited"),
  );
}

/** @param {number} share */
function budget(share) {
  const percent = share < 0.001 ? "under 0.1%" : `${grouped(100 * share)}%`;
  const bar = h("div", { class: "budget", "--share": `${100 * share}%` });
  return card(
    "Budget",
    h(
      "p",
      {},
      `Its costliest turn took ${percent} of the ${counted(report.step_limit, "step")} allowed.`,
    ),
    bar,
  );
}

/** @param {import("./data.js").Score[]} scores */
function bySeat(scores) {
  const rows = scores.map((score, at) => [
    `${at + 1} (${report.pieces?.[at]})`,
    ...[score.wins, score.draws, score.losses].map(grouped),
  ]);
  return card("By seat", table("By seat", columns("Seat", ["Wins", "Draws", "Losses"]), rows));
}

/** @param {Row} row */
function byOpponent(row) {
  const others = report.columns ?? [];
  const rows = (row.against ?? []).flatMap((cell, at) =>
    cell
      ? [[botLink(others[at]), ...[cell[1], cell[0] - cell[1] - cell[2], cell[2]].map(grouped)]]
      : [],
  );
  return (
    rows.length > 0 &&
    card(
      "By opponent",
      table("By opponent", columns("Opponent", ["Ahead", "Tied", "Behind"]), rows),
    )
  );
}

/** @param {number} entrant @param {string} [result] The filter of its games. */
export function botPage(entrant, result) {
  const row = /** @type {Row} */ (
    [...report.rows, ...report.opponents, ...report.references].find((it) => it.entrant === entrant)
  );
  const remark = [
    report.entrants[entrant].id,
    row.rank === 0 &&
      `A ${report.references.includes(row) ? "reference" : "fixed opponent"}, which is not ranked`,
  ]
    .filter(Boolean)
    .join(" · ");
  const hasPlayed = row.score.games > 0;
  const details = h(
    "div",
    { class: "stack" },
    forfeits(row),
    hasPlayed && typeof row.peak_share === "number" && budget(row.peak_share),
    hasPlayed && report.pieces && row.by_seat && bySeat(row.by_seat),
    byOpponent(row),
  );
  const games = hasPlayed && ownGames(entrant, botAddress(entrant), result);
  return {
    title: title(entrant),
    heading: h("header", {}, h("h1", {}, title(entrant)), h("p", { class: "muted" }, remark)),
    element: h(
      "div",
      { class: "stack" },
      figures(row),
      h("div", { class: "halves" }, details, games),
    ),
  };
}
