// The page of `ttt serve`.

import { runPages } from "../common/frame.js";
import { Missing, call, enter } from "./api.js";
import { ignoreSecondClicks } from "./double_click.js";
import { gamePage } from "./game_page.js";
import { startPage } from "./start.js";

/** @param {string} id @param {AbortSignal} leaving */
async function gameOrStart(id, leaving) {
  try {
    return await gamePage(id, leaving, { exit: "#/new", readsWordLists: true });
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    const note = "That game is no longer open. It was closed, or the server was restarted.";
    const element = startPage(await call("GET", "overview"), note);
    return { title: "New game", element, onshown: () => history.replaceState(null, "", "#/new") };
  }
}

ignoreSecondClicks();
runPages("#/new", [["New game", "#/new"]], async ([place, id], leaving) => {
  if (place === "game") return gameOrStart(id, leaving);
  /** @type {Api.Overview} */
  const overview = await call("GET", "overview");
  if (place || !overview.names_a_game) return { title: "New game", element: startPage(overview) };
  enter(await call("POST", "games", "given"), "replace");
  return null;
});
