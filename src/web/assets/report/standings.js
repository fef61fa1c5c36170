// The standings, with each rating's interval drawn.

import { card, h, table } from "../common/dom.js";
import { intervalDrawer } from "../common/interval.js";
import { counted, grouped } from "../common/wording.js";
import { botLink } from "./addresses.js";
import { report } from "./data.js";

/** @typedef {import("./data.js").Row} Row */
/** @typedef {import("../common/dom.js").Child} Child */
/** @typedef {[title: string, kind: string, cell: (row: Row) => Child | Child[]]} Column */

/** @param {Row} row */
export function rankRangeText({ rank_range }) {
  return rank_range ? [...new Set(rank_range)].join(" to ") : "";
}

/** The rows, with each reference above the first that has a lower rating. */
function withReferences() {
  const rows = [...report.rows];
  const value = (/** @type {Row} */ row) => row.rating?.value ?? -Infinity;
  for (const reference of report.references) {
    const below = rows.findIndex((row) => value(row) < value(reference));
    rows.splice(below < 0 ? rows.length : below, 0, reference);
  }
  return rows;
}

function rowDrawer() {
  const draw = intervalDrawer(
    withReferences().flatMap((row) => row.rating ?? []),
    report.zero_point,
  );
  return (/** @type {Row} */ row) => draw(row.rating);
}

/** @param {Row} row */
function player({ entrant, rank, fails_to_load }) {
  const { id } = report.entrants[entrant];
  return [
    botLink(entrant),
    id && h("span", { class: "id muted small" }, id),
    entrant === report.owner && h("span", { class: "tag own" }, "your bot"),
    rank === 0 && h("span", { class: "tag" }, "reference"),
    fails_to_load && h("span", { class: "tag" }, "fails to load"),
  ];
}

/** @param {Row} row */
function forfeits({ score }) {
  return h("span", { class: score.forfeits > 0 ? "bad" : "muted" }, grouped(score.forfeits));
}

function columns() {
  /** @type {Column[]} */
  const all = [
    ["Rank", "figure rank", (row) => row.rank || ""],
    ["Player", "text player", player],
    [
      "Points",
      report.is_ranked_by_rating ? "figure minor" : "figure strong",
      (row) => grouped(row.score.points),
    ],
    ["Wins", "figure minor", (row) => grouped(row.score.wins)],
    ["Draws", "figure minor", (row) => grouped(row.score.draws)],
    ["Losses", "figure minor", (row) => grouped(row.score.losses)],
    ["Forfeits", "figure minor", forfeits],
  ];
  if (report.byes.some(Boolean)) all.push(["Byes", "figure", (row) => row.byes]);
  if (report.rating_note)
    all.push(
      ["Rating", "figure", (row) => row.rating?.value ?? "–"],
      ["Rank range", "figure", rankRangeText],
      ["95% interval", "chart", rowDrawer()],
    );
  return all;
}

export function standings() {
  const shown = columns();
  const rows = withReferences().map((row) => shown.map(([, , cell]) => cell(row)));
  const bye = report.byes.find(Boolean);
  const notes = [
    bye && `A bye counts as a won table: ${counted(bye.points, "point")}, and no games.`,
    report.rating_note,
    report.repeats_note,
  ];
  const opponents = report.opponents.flatMap((row, at) => [at > 0 && ", ", botLink(row.entrant)]);
  return card(
    "Standings",
    opponents.length > 0 && h("p", { class: "opponents" }, "Fixed opponents: ", opponents),
    table(
      "Standings",
      shown.map(([title, kind]) => [title, kind]),
      rows,
    ),
    notes.map((note) => note && h("p", { class: "muted small" }, note)),
  );
}
