// Talks to `ttt serve`.

import { sentence } from "../common/wording.js";

/** @typedef {{ game: string, player: string, against: string, wins: number, draws: number, losses: number, level?: number }} RecordLine */
/** @typedef {{ milliseconds: number, is_running: boolean, ran_out: boolean, neighbours: number[][] }} Round */

/**
 * An open game, as the server last told of it.
 * @typedef {import("../board/film.js").Game & ViewDetails} View
 * @typedef {object} ViewDetails
 * @property {string} id
 * @property {number} version
 * @property {string} rules
 * @property {string} seed
 * @property {number | null} turn
 * @property {number[]} playable
 * @property {boolean} can_undo
 * @property {{ cell: number, advice: string } | null} hint
 * @property {Round | null} round
 * @property {RecordLine[]} records
 * @property {string[]} warnings
 */

/** @typedef {{ id: string, title: string, group: string, about: string, games: string[] }} Choice */
/** @typedef {{ name: string | null, words: number | null, is_in_browser: boolean, warning: string | null, max_megabytes: number }} WordList */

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
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error("The server does not answer. Start ttt serve again, then reload this page.");
  });
  const answer = await response.json();
  if (answer.error)
    throw new Refusal([answer.error, answer.help].filter(Boolean).map(sentence).join(" "));
  return answer;
}

/**
 * Goes to a game that has just been opened.
 * @param {View} view
 * @param {"assign" | "replace"} how
 */
export function enter(view, how) {
  location[how](`#/game/${view.id}`);
}
