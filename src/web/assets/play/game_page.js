// The page of an open game. Its address holds its id, so a reload comes back to it.

import { capitalised } from "../common/wording.js";
import { call } from "./api.js";
import { BoardGame } from "./board_game.js";
import { Connection } from "./connection.js";
import { watch } from "./watch.js";
import { WordGame } from "./word_game.js";

/** @typedef {import("./game_menu.js").MenuOptions} MenuOptions */

/** @param {Connection} connection @param {MenuOptions} menu */
function screenFor(connection, menu) {
  const { seats, round } = connection.view;
  if (!seats.some((seat) => seat.is_person)) return watch(connection);
  return round ? new WordGame(connection, menu) : new BoardGame(connection);
}

/** @param {string} id @param {AbortSignal} leaving @param {MenuOptions} menu */
export async function gamePage(id, leaving, menu) {
  const view = await call("GET", `games/${encodeURIComponent(id)}`);
  const screen = screenFor(new Connection(view, leaving), menu);
  return { title: capitalised(view.rules), element: screen.element, onshown: () => screen.show() };
}
