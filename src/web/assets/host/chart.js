// A team's rating by version, each with its 95% range, against the bosses' ratings.

import { h, svg } from "../common/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 220, 44, 8, 12, 26];
const MOST_VERSIONS = 40;

/** @param {Api.VersionView[]} versions @param {Api.LadderRow[]} bosses */
export function ratingChart(versions, bosses) {
  const points = versions
    .flatMap(({ number, rating }) => (rating ? { number, ...rating } : []))
    .slice(-MOST_VERSIONS);
  if (points.length === 0)
    return h(
      "p",
      { class: "muted" },
      "A version appears here once it has a rating, while the ladder is open.",
    );
  const least = 100 * Math.floor(Math.min(...points.map((it) => it.low)) / 100 - 0.5);
  const most = 100 * Math.ceil(Math.max(...points.map((it) => it.high)) / 100 + 0.5);
  const x = (/** @type {number} */ at) =>
    LEFT + ((at + 0.5) * (WIDTH - LEFT - RIGHT)) / points.length;
  const y = (/** @type {number} */ elo) =>
    TOP + ((most - elo) * (HEIGHT - TOP - BOTTOM)) / (most - least);
  const across = (/** @type {number} */ elo, /** @type {string} */ kind) =>
    svg("line", { class: kind, x1: LEFT, x2: WIDTH - RIGHT, y1: y(elo), y2: y(elo) });

  const step = 100 * Math.ceil((most - least) / 500);
  const ticks = Array.from(
    { length: Math.floor((most - least) / step) + 1 },
    (_, at) => least + at * step,
  );
  const grid = ticks.flatMap((elo) => [
    across(elo, "rule"),
    svg("text", { x: LEFT - 6, y: y(elo) + 4, "text-anchor": "end" }, elo),
  ]);
  const levels = bosses.flatMap(({ name, rating }, at) => {
    if (rating === null || rating <= least || rating >= most) return [];
    // Neighbours are named at opposite ends, since their ratings may be close.
    const [x, anchor] = at % 2 ? [LEFT + 4, "start"] : [WIDTH - RIGHT, "end"];
    return [
      across(rating, "boss"),
      svg("text", { x, y: y(rating) - 4, "text-anchor": anchor }, name),
    ];
  });
  const labelled = Math.ceil(points.length / 12);
  const marks = points.flatMap(({ number, value, low, high }, at) => [
    svg("line", { class: "range", x1: x(at), x2: x(at), y1: y(low), y2: y(high) }),
    svg(
      "circle",
      { cx: x(at), cy: y(value), r: 4 },
      svg("title", {}, `Version ${number}: ${value}, from ${low} to ${high}`),
    ),
    at % labelled === 0 &&
      svg("text", { x: x(at), y: HEIGHT - 8, "text-anchor": "middle" }, `v${number}`),
  ]);
  const path = svg("polyline", {
    points: points.map(({ value }, at) => `${x(at)},${y(value)}`).join(" "),
  });
  const label = points.map(({ number, value }) => `version ${number}: ${value}`).join(", ");
  return svg(
    "svg",
    {
      class: "ratings",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Ratings. ${label}`,
    },
    grid,
    levels,
    path,
    marks,
  );
}
