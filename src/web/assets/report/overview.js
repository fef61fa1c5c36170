// What the projector shows between two tables: the standings or the bracket, as far as they are known.

import { h } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { roundColumn } from "./bracket.js";
import { report, title } from "./data.js";

/** @typedef {import("./slides.js").Slides} Slides */

/** What fits on a screen: lines in each of two columns, and boxes in a round of a bracket. */
const [MOST_LINES, MOST_BOXES] = [8, 4];

/** @param {Slides} slides @param {number} shown */
function ladder(slides, shown) {
  const rows = slides.standingsBefore(shown);
  const latest = slides.tables[shown - 1]?.entrants ?? [];
  const lines = rows.slice(0, 2 * MOST_LINES).map(({ entrant, points, rank, range }) => {
    const place = rank ?? rows.findIndex((row) => row.points === points) + 1;
    const isLit = rank === undefined ? latest.includes(entrant) : rank === 1;
    return h(
      "li",
      { class: isLit && "lit", "--share": `${(100 * points) / (rows[0].points || 1)}%` },
      h("span", { class: "muted" }, shown > 0 && place),
      h(
        "span",
        {},
        title(entrant),
        range?.includes(" ") && h("small", { class: "muted" }, ` ${range}`),
      ),
      h("b", {}, grouped(points)),
    );
  });
  const height = lines.length > MOST_LINES ? Math.ceil(lines.length / 2) : lines.length;
  return h("ol", { class: "ladder", "--rows": height }, lines);
}

/** A large round as a list, or the bracket from the quarter-finals on. @param {Slides} slides @param {number} shown */
function bracketSoFar({ tables }, shown) {
  const rounds = report.bracket;
  const played = new Set(tables.slice(0, shown).map((table) => table.slot));
  const progress = { played, next: tables[shown]?.slot };
  const round = tables[shown]?.round ?? rounds.length - 1;
  if (rounds[round].length > MOST_BOXES) {
    const index = progress.next ? rounds[round].indexOf(progress.next) : 0;
    const column = roundColumn(round, progress, index - (index % (2 * MOST_LINES)), 2 * MOST_LINES);
    return h("div", { class: "bracket one-round" }, column);
  }
  const first = rounds.findIndex((it) => it.length <= MOST_BOXES);
  const columns = [...rounds.keys()].slice(first).map((it) => {
    const column = roundColumn(it, progress);
    column.classList.toggle("current", it === round);
    return column;
  });
  return h("div", { class: "bracket" }, columns);
}

/** @param {Slides} slides @param {number} shown How many tables the audience has seen. */
export function overview(slides, shown) {
  // That an opponent forfeits is a result, so it waits for the end.
  const warnings = shown === slides.tables.length ? report.public_warnings : [];
  return h(
    "div",
    { class: "overview" },
    warnings.map((text) => h("p", { class: "warning" }, text)),
    report.bracket.length > 0 ? bracketSoFar(slides, shown) : ladder(slides, shown),
  );
}
