// The ladder, on a page and on the projector. It has only the names that the class may see.

import { fill, h, table } from "../common/dom.js";
import { intervalDrawer } from "../common/interval.js";
import { grouped } from "../common/wording.js";
import { course } from "./course.js";
import { follow } from "./updates.js";

/** The lines on one screen of the projector, and how long it shows, in milliseconds. */
const [SCREEN_ROWS, SCREEN_TIME] = [12, 8000];

/** @param {number | null} low @param {number | null} high */
export function rangeText(low, high) {
  return low === null ? "" : [...new Set([low, high])].join(" to ");
}

/** @param {Api.LadderRow} row @param {Api.LadderView} ladder */
export function placementText({ placement, rank }, { settled }) {
  if (!placement) return "";
  if (settled) return "waiting for an opponent";
  return `${rank === null ? "placement" : "a new version is in placement"}: ${placement[0]} of ${placement[1]} games`;
}

/** @param {Api.LadderView} ladder */
export function visibilityNote({ visibility }) {
  const notes = {
    frozen: "The ladder is frozen: this is how it stood then. Submissions still count.",
    hidden: "The ladder is hidden from students. Submissions still count.",
  };
  return visibility === "open" ? null : h("p", { class: "warning" }, notes[visibility]);
}

/** @param {Api.LadderView} ladder @param {Api.LadderRow[]} rows Those of its rows that are shown. */
function ladderTable(ladder, rows) {
  const rating = (/** @type {Api.LadderRow} */ { rating: value, low, high }) =>
    value === null || low === null || high === null ? null : { value, low, high };
  const draw = intervalDrawer(
    ladder.standings.flatMap((row) => rating(row) ?? []),
    1500,
  );
  const cells = rows.map((row) => [
    row.rank,
    [
      h("bdi", { class: "strong" }, row.name),
      row.boss &&
        h("span", { class: "tag boss" }, row.name === ladder.next_boss ? "next boss" : "boss"),
      row.me && h("span", { class: "tag own" }, "you"),
      row.placement && h("div", { class: "muted small" }, placementText(row, ladder)),
    ],
    row.rating,
    rangeText(row.low, row.high),
    draw(rating(row)),
    rangeText(row.rank_low, row.rank_high),
    grouped(row.games),
  ]);
  /** @type {[string, string][]} */
  const columns = [
    ["Rank", "figure rank"],
    ["Name", "text"],
    ["Rating", "figure strong"],
    ["95% range", "figure small"],
    ["", "chart"],
    ["Rank range", "figure minor"],
    ["Games", "figure minor"],
  ];
  return table("Ladder", columns, cells);
}

/** @param {Api.LadderView} ladder */
function progressText({ settled, standings, visibility }) {
  if (visibility !== "open") return "";
  if (standings.every((row) => row.boss)) return "No bot is on the ladder yet.";
  return settled ? "The ladder has settled." : "Games are being played.";
}

/** @param {AbortSignal} leaving */
export async function ladderPage(leaving) {
  const body = h("div", { class: "card" });
  await follow("ladder", leaving, (/** @type {Api.LadderView} */ ladder) => {
    fill(
      body,
      visibilityNote(ladder),
      h("p", { class: "muted" }, progressText(ladder)),
      ladder.standings.length > 0 && ladderTable(ladder, ladder.standings),
    );
    return ladder.settled ? 5000 : 2000;
  });
  const note =
    "The ladder is practice, and earns no marks. Where two ranges overlap, the games do not tell those bots apart.";
  const projector =
    !course.me && h("a", { class: "button", href: "#/projector" }, "Show on a projector");
  const heading = h("header", { class: "toolbar" }, h("h1", {}, "Ladder"), projector);
  return {
    title: "Ladder",
    element: h(
      "div",
      { class: "stack report" },
      heading,
      body,
      h("p", { class: "muted small" }, note),
    ),
  };
}

/** Goes through the ladder a screen at a time. @param {AbortSignal} leaving */
export async function projectorPage(leaving) {
  const [body, footer] = [h("div"), h("span")];
  let [screen, show] = [0, () => {}];
  await follow("ladder", leaving, (/** @type {Api.LadderView} */ ladder) => {
    show = () => {
      const screens = Math.max(1, Math.ceil(ladder.standings.length / SCREEN_ROWS));
      const first = (screen %= screens) * SCREEN_ROWS;
      fill(body, ladderTable(ladder, ladder.standings.slice(first, first + SCREEN_ROWS)));
      fill(
        footer,
        ladder.visibility === "frozen" ? "Frozen." : progressText(ladder),
        screens > 1 && ` Screen ${screen + 1} of ${screens}.`,
      );
    };
    show();
    return 2000;
  });
  const timer = setInterval(() => {
    screen += 1;
    show();
  }, SCREEN_TIME);
  leaving.addEventListener("abort", () => clearInterval(timer));
  // It leads to no page with real names.
  const leave = h("a", { href: "#/ladder" }, "Leave");
  return {
    title: "Ladder",
    element: h(
      "div",
      { class: "class-projector" },
      h("h1", {}, course.title),
      body,
      h("p", { class: "muted toolbar" }, footer, leave),
    ),
  };
}
