// The page of `ttt host`: a student's, or the teacher's.

import { runPages } from "../common/frame.js";
import { server } from "../play/api.js";
import { ignoreSecondClicks } from "../play/double_click.js";
import { gamePage } from "../play/game_page.js";
import { botPage } from "./bot.js";
import { classPage } from "./class.js";
import { documentPage } from "./document.js";
import { ladderPage, projectorPage } from "./ladder.js";
import { replayPage } from "./replay.js";
import { signIn, signedOutPage } from "./sign_in.js";
import { studentPage } from "./student.js";
import { comparisonPage, versionPage } from "./version.js";
import { writePage } from "./write.js";

/** @typedef {import("../common/frame.js").Page} Page */
/** @typedef {Record<string, (parts: string[], leaving: AbortSignal) => Promise<Page>>} Views */

/** @type {Views} */
const SHARED_VIEWS = {
  assignment: (_, leaving) => documentPage("assignment", leaving),
  api: (_, leaving) => documentPage("api", leaving),
  ladder: (_, leaving) => ladderPage(leaving),
  version: ([id], leaving) => versionPage(Number(id), leaving),
  compare: ([older, newer]) => comparisonPage(Number(older), Number(newer)),
  replay: ([id], leaving) => replayPage(Number(id), leaving),
};
/** @type {Views} */
const STUDENT_VIEWS = {
  write: (_, leaving) => writePage(leaving),
  bot: (_, leaving) => botPage(leaving),
  game: ([id], leaving) => gamePage(id, leaving, { exit: "#/write", readsWordLists: false }),
};
/** @type {Views} */
const TEACHER_VIEWS = {
  class: (_, leaving) => classPage(leaving),
  student: ([number], leaving) => studentPage(Number(number), leaving),
  projector: (_, leaving) => projectorPage(leaving),
};
/** @type {[title: string, address: string][]} */
const SHARED_LINKS = [
  ["Ladder", "#/ladder"],
  ["Task", "#/assignment"],
  ["API", "#/api"],
];

server.advice = "Your draft is kept in this browser, and this page will reconnect.";
// A redraw would take the editor's undo history with it.
server.redrawsWhenBack = false;
ignoreSecondClicks();
// A link that is opened in this tab changes only the part after the `#`.
addEventListener("hashchange", () => location.hash.startsWith("#/link/") && location.reload());

const visitor = await signIn();
if (visitor instanceof Error) runPages("#/", [], () => signedOutPage(visitor));
else {
  const views = { ...SHARED_VIEWS, ...(visitor.me ? STUDENT_VIEWS : TEACHER_VIEWS) };
  /** @type {[title: string, address: string][]} */
  const own = visitor.me
    ? [
        ["Write", "#/write"],
        ["My bot", "#/bot"],
      ]
    : [["Class", "#/class"]];
  const home = own[0][1];
  runPages(home, [...own, ...SHARED_LINKS], ([place, ...rest], leaving) =>
    place === "link"
      ? Promise.resolve(null)
      : views[Object.hasOwn(views, place) ? place : home.slice(2)](rest, leaving),
  );
}
