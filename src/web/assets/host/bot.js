// A student's own page: where their bot stands, its versions and its games.

import { card, fill, h } from "../common/dom.js";
import { announce } from "../common/frame.js";
import { listed } from "../common/wording.js";
import { call } from "../play/api.js";
import { ratingChart } from "./chart.js";
import { course, courseLine, loadCourse } from "./course.js";
import { placementText, rangeText, visibilityNote } from "./ladder.js";
import { gameTable } from "./replay.js";
import { signOutButton } from "./sign_in.js";
import { follow, form } from "./updates.js";
import { versionTable } from "./version.js";

/** @param {Api.LadderView} ladder */
function describeStanding(ladder) {
  const own = ladder.standings.find((row) => row.me);
  const ranked = ladder.standings.filter((row) => row.rank !== null).length;
  const boss =
    ladder.next_boss && h("p", {}, "The next boss to beat: ", h("strong", {}, ladder.next_boss));
  if (!own)
    return [
      visibilityNote(ladder) ??
        h("p", {}, "Submit a version that passes its check, and it joins the ladder."),
      boss,
    ];
  const isAboveAll = own.rating !== null && ladder.standings.some((row) => row.boss);
  return [
    visibilityNote(ladder),
    own.rank !== null && h("p", { class: "standing" }, `Rank ${own.rank} of ${ranked}`),
    own.rank !== null &&
      h(
        "p",
        {},
        `Rating ${own.rating}. The 95% ranges: rating ${rangeText(own.low, own.high)}, rank ${rangeText(own.rank_low, own.rank_high)}.`,
      ),
    own.placement &&
      h(
        "p",
        {},
        h("progress", { value: own.placement[0], max: own.placement[1] }),
        " ",
        placementText(own, ladder),
      ),
    boss || (isAboveAll && h("p", {}, "Your bot is rated above every boss.")),
  ];
}

/** @param {AbortSignal} leaving */
export async function botPage(leaving) {
  const me = /** @type {Api.Me} */ ((await loadCourse()).me);
  const [standing, chart, versions, games] = [0, 1, 2, 3].map(() => h("div", { class: "stack" }));
  /** @type {Api.LadderRow[]} */
  let bosses = [];
  let [watched, watching] = [0, new AbortController()];
  leaving.addEventListener("abort", () => watching.abort());

  await follow("ladder", leaving, (/** @type {Api.LadderView} */ ladder) => {
    fill(standing, describeStanding(ladder));
    bosses = ladder.standings.filter((row) => row.boss);
    return ladder.settled ? 5000 : 2000;
  });
  fill(games, gameTable({ games: [] }));
  const refresh = await follow("versions", leaving, (/** @type {Api.Versions} */ list) => {
    fill(chart, ratingChart(list.versions, bosses));
    fill(
      versions,
      versionTable(list.versions, () => refresh()),
    );
    const entered = list.versions.find((version) => version.is_entered);
    if (entered && entered.id !== watched) {
      watching.abort();
      [watched, watching] = [entered.id, new AbortController()];
      const draw = (/** @type {Api.GameList} */ played) => {
        fill(
          games,
          h("p", { class: "muted small" }, `Of version ${entered.number}, losses first.`),
          gameTable(played),
        );
        return 4000;
      };
      follow(`versions/${watched}/games`, watching.signal, draw).catch(() => (watched = 0));
    }
    return 3000;
  });

  const saved = h("p", { class: "muted small" }, "Classmates see only this name.");
  const rename = form("Change", [["Name on the ladder", me.nickname]], async ([name]) => {
    saved.textContent = `Classmates now see ${await call("POST", "nickname", { name })}.`;
    announce(saved.textContent);
  });
  const team = me.teammates.length > 0 && ` You share your bot with ${listed(me.teammates)}.`;
  const element = h(
    "div",
    { class: "stack" },
    h("header", {}, h("h1", {}, course.title), courseLine(leaving)),
    h(
      "div",
      { class: "columns" },
      card("On the ladder", standing),
      card("Rating by version", chart),
    ),
    h("div", { class: "columns" }, card("Versions", versions), card("Games", games)),
    card(
      "You",
      h("p", {}, `Signed in as ${me.name}.`, team),
      rename,
      saved,
      h("div", {}, signOutButton()),
    ),
  );
  return { title: "My bot", element };
}
