// The standings, with each rating's interval drawn.

import { card, h, table } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { botLink, report } from "./data.js";

/** @param {import("./data.js").Row["rating"]} rating */
export function intervalText(rating) {
  return rating ? `${Math.round(rating.low)} to ${Math.round(rating.high)}` : "";
}

/** All intervals are drawn to one scale. */
function intervalDrawer() {
  const ratings = report.rows.flatMap((row) => row.rating ?? []);
  const [least, most] = [
    Math.min(...ratings.map((it) => it.low)),
    Math.max(...ratings.map((it) => it.high)),
  ];
  const share = (/** @type {number} */ value) =>
    `${(100 * (value - least)) / (most - least || 1)}%`;
  return (/** @type {import("./data.js").Row} */ { rating }) => {
    const label = intervalText(rating);
    return (
      rating &&
      h(
        "div",
        {
          class: "interval",
          role: "img",
          "aria-label": label,
          title: label,
          "--low": share(rating.low),
          "--high": share(rating.high),
          "--value": share(rating.value),
          "--mean": share(1500),
        },
        h("span"),
      )
    );
  };
}

export function standings() {
  const [interval, isRated] = [intervalDrawer(), report.rows.some((row) => row.rating)];
  /** @type {[string, string][]} */
  const columns = [
    ["Rank", "figure rank"],
    ["Player", "text player"],
    ["Points", "figure strong"],
    ["Wins", "figure minor"],
    ["Draws", "figure minor"],
    ["Losses", "figure minor"],
    ["Forfeits", "figure minor"],
  ];
  if (isRated) columns.push(["Rating", "figure"], ["95% interval", "chart"]);
  const rows = report.rows.map((row) => [
    row.rank,
    [botLink(row.entrant), row.fails_to_load && h("span", { class: "tag" }, "fails to load")],
    ...[row.score.points, row.score.wins, row.score.draws, row.score.losses].map(grouped),
    h("span", { class: row.score.forfeits > 0 ? "bad" : "muted" }, grouped(row.score.forfeits)),
    ...(isRated ? [row.rating ? Math.round(row.rating.value) : "–", interval(row)] : []),
  ]);
  const note =
    "Ratings are on the Elo scale, with a mean of 1500. Where two intervals overlap widely, the games do not tell which bot is stronger.";
  return card(
    "Standings",
    table("Standings", columns, rows),
    isRated && h("p", { class: "muted small" }, note),
  );
}
