// One bot's page: its results, its forfeits and the budget that it used.

import { failureBox } from "../board/log.js";
import { card, h, table } from "../common/dom.js";
import { counted, grouped } from "../common/wording.js";
import { botLink, report, title } from "./data.js";
import { gameList } from "./games.js";
import { intervalText } from "./standings.js";

/** @typedef {import("./data.js").Row} Row */

/** @param {string} first @param {string[]} others @returns {[string, string][]} */
function columns(first, others) {
  return [
    [first, "text"],
    ...others.map((name) => /** @type {[string, string]} */ ([name, "figure"])),
  ];
}

/** @param {Row} row */
function figures({ rank, byes, rating, score }) {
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
    ["Rank", grouped(rank), `of ${grouped(report.rows.length)}`],
    [
      "Points",
      grouped(points),
      `from ${counted(games, "game")}${byes > 0 ? ` and ${counted(byes, "bye")}` : ""}`,
    ],
    ["Results", [wins, draws, losses].map(grouped).join("–"), "won, drawn, lost"],
  ];
  if (rating)
    all.push(["Rating", String(Math.round(rating.value)), `95% interval: ${intervalText(rating)}`]);
  return h("div", { class: "figures" }, all.map(figure));
}

/** @param {Row} row */
function forfeits({ forfeit, score, fails_to_load, entrant }) {
  const { forfeits: count, games } = score;
  if (!forfeit)
    return card(
      "Forfeits",
      h(
        "p",
        { class: "muted" },
        fails_to_load ? "It fails to load, so it was given no games." : "It never forfeited.",
      ),
    );
  const example = report.games.findIndex((game) =>
    game.forfeits?.some((seat) => game.seats[seat - 1] === entrant),
  );
  return card(
    "Forfeits",
    h(
      "p",
      {},
      `It forfeited ${grouped(count)} of ${counted(games, "game")}. The commonest cause (${forfeit.failure.reason}, ${counted(forfeit.count, "time")}):`,
    ),
    failureBox(forfeit.failure),
    example >= 0 && h("a", { href: `#/game/${example}` }, "Watch a game that it forfeited"),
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

/** @param {Row} row */
function bySeat(row) {
  const rows = row.by_seat.map((score, at) => [
    `${at + 1} (${report.pieces?.[at]})`,
    ...[score.wins, score.draws, score.losses].map(grouped),
  ]);
  return card("By seat", table("By seat", columns("Seat", ["Wins", "Draws", "Losses"]), rows));
}

/** @param {Row} row */
function byOpponent(row) {
  const { cells = [], columns: others = [] } = report.crosstable ?? {};
  const rows = (cells[report.rows.indexOf(row)] ?? []).flatMap((cell, at) =>
    cell
      ? [[botLink(others[at]), ...[cell[1], cell[0] - cell[1] - cell[2], cell[2]].map(grouped)]]
      : [],
  );
  return (
    rows.length > 0 &&
    card(
      "By opponent",
      table("By opponent", columns("Opponent", ["Ahead", "Level", "Behind"]), rows),
    )
  );
}

/** @param {number} entrant */
export function botPage(entrant) {
  if (!report.entrants[entrant]) throw new Error("This report has no such player.");
  const [row, { name, label }] = [
    report.rows.find((it) => it.entrant === entrant),
    report.entrants[entrant],
  ];
  const remark = [label && name, !row && "A fixed opponent, which is not ranked"]
    .filter(Boolean)
    .join(" · ");
  const heading = h("header", {}, h("h1", {}, title(entrant)), h("p", { class: "muted" }, remark));
  const games = card(
    "Games",
    gameList((game) => game.seats.includes(entrant)),
  );
  const details =
    row &&
    h(
      "div",
      { class: "stack" },
      forfeits(row),
      row.peak_share !== null && budget(row.peak_share),
      report.pieces && bySeat(row),
      byOpponent(row),
    );
  const element = h(
    "div",
    { class: "stack report" },
    heading,
    row && figures(row),
    h("div", { class: "halves" }, details, games),
  );
  return { title: title(entrant), element };
}
