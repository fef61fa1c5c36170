// Talks to `ttt serve`.

import { redraw } from "../common/frame.js";
import { sentence } from "../common/wording.js";

/** @typedef {{ game: string, player: string, against: string, wins: number, draws: number, losses: number, level?: number }} RecordLine */
/** @typedef {{ milliseconds: number, is_running: boolean, ran_out: boolean }} Round */

/**
 * An open game, as the server last told of it.
 * @typedef {import("../board/replay.js").Game & ViewDetails} View
 * @typedef {object} ViewDetails
 * @property {string} id
 * @property {number} version
 * @property {string} rules
 * @property {string} seed
 * @property {number | null} turn
 * @property {number[]} playable By the seat to move.
 * @property {number[][]} neighbours By letter tile, those that may follow it.
 * @property {boolean} can_undo
 * @property {{ cell: number, advice: string } | null} hint
 * @property {Round | null} round
 * @property {{ seat: number, failure: import("../board/replay.js").Failure } | null} uncounted The bot that failed before a person had moved.
 * @property {RecordLine[]} records
 * @property {string[]} warnings
 */

/** @typedef {{ id: string, title: string, group: string, about: string, games: string[] }} Choice */
/** @typedef {{ name: string | null, words: number | null, is_in_browser: boolean, has_warnings: boolean, max_megabytes: number }} WordList */

/**
 * @typedef {object} Lobby
 * @property {boolean} names_a_game
 * @property {Choice[]} choices
 * @property {Pick<View, "id" | "rules" | "seats">[]} under_way
 * @property {WordList} word_list
 * @property {RecordLine[]} records
 * @property {string | null} warning
 */

/** The server has said no, and changed nothing. */
export class Refusal extends Error {}

/** The server has no such game. It was closed, or the server was restarted. */
export class Missing extends Refusal {}

/** How often a server that does not answer is asked again, in milliseconds. */
const RETRY = 1000;
let isWaiting = false;

/** Draws the page again once the server answers, which also clears the error. */
async function waitForServer() {
  if (isWaiting) return;
  isWaiting = true;
  while (isWaiting) {
    await new Promise((resolve) => setTimeout(resolve, RETRY));
    isWaiting = !(await fetch("/api/lobby").catch(() => null))?.ok;
  }
  redraw();
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | string} [body] Sent as it is if it is bytes, and else as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const isJson = body !== undefined && !(body instanceof ArrayBuffer);
  // A browser logs each error status in its console, and a wrong word is no fault of the page.
  const headers = { "ttt-refusals": "200", ...(isJson && { "content-type": "application/json" }) };
  const answer = await fetch(`/api/${path}`, {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : body,
  })
    .then((response) => response.json())
    .catch(() => {
      waitForServer();
      throw new Error(
        "The server does not answer. Start ttt serve again, and this page will reconnect.",
      );
    });
  if (!answer.error) return answer;
  const message = [answer.error, answer.help].filter(Boolean).map(sentence).join(" ");
  throw answer.status === 404 ? new Missing(message) : new Refusal(message);
}

/**
 * Goes to a game that has just been opened.
 * @param {View} view
 * @param {"assign" | "replace"} how
 */
export function enter(view, how) {
  location[how](`#/game/${view.id}`);
}
