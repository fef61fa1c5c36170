// The page of `ttt serve`. A game's address holds its id, so a reload comes back to it.

import { runPages } from "../common/frame.js";
import { capitalised } from "../common/wording.js";
import { Missing, call, enter } from "./api.js";
import { BoardGame } from "./board_game.js";
import { Connection } from "./connection.js";
import { ignoreSecondClicks } from "./double_click.js";
import { startPage } from "./start.js";
import { watch } from "./watch.js";
import { WordGame } from "./word_game.js";

/** @param {Connection} connection */
function screenFor(connection) {
  const { seats, round } = connection.view;
  if (!seats.some((seat) => seat.is_person)) return watch(connection);
  return round ? new WordGame(connection) : new BoardGame(connection);
}

/** @param {string} id @param {AbortSignal} leaving */
async function gamePage(id, leaving) {
  try {
    const view = await call("GET", `games/${encodeURIComponent(id)}`);
    const screen = screenFor(new Connection(view, leaving));
    return {
      title: capitalised(view.rules),
      element: screen.element,
      onshown: () => screen.show(),
    };
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    const note = "That game is no longer open. It was closed, or the server was restarted.";
    const element = startPage(await call("GET", "overview"), note);
    return { title: "New game", element, onshown: () => history.replaceState(null, "", "#/new") };
  }
}

ignoreSecondClicks();
runPages("#/new", [["New game", "#/new"]], async ([place, id], leaving) => {
  if (place === "game") return gamePage(id, leaving);
  /** @type {Api.Overview} */
  const overview = await call("GET", "overview");
  if (place || !overview.names_a_game) return { title: "New game", element: startPage(overview) };
  enter(await call("POST", "games", "given"), "replace");
  return null;
});
