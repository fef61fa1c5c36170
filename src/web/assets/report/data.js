// What a report is drawn from. Entrants are given as positions in `entrants`.

import { h } from "../common/dom.js";

/** @typedef {{ games: number, wins: number, draws: number, losses: number, forfeits: number, points: number }} Score */

/**
 * @typedef {object} Row
 * @property {number} rank
 * @property {number} entrant
 * @property {Score} score
 * @property {Score[]} by_seat
 * @property {number} byes
 * @property {{ value: number, low: number, high: number } | null} rating
 * @property {{ count: number, failure: import("../board/film.js").Failure } | null} forfeit The commonest.
 * @property {boolean} fails_to_load
 * @property {number | null} peak_share
 */

/** @typedef {[games: number, ahead: number, behind: number]} Encounter */
/** @typedef {{ entrants: number[], points?: number[], winner: number | null, by?: string }} Tie A bye has one entrant. */

/**
 * A game that has a replay. Its lists are by seat.
 * @typedef {object} Entry
 * @property {string} [id]
 * @property {number} [round] From 0, in a Swiss tournament or a knockout.
 * @property {number[]} seats
 * @property {number[]} places
 * @property {number[]} points
 * @property {number[]} [forfeits] The seats that forfeited.
 */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string[]} facts
 * @property {string[]} caveats
 * @property {string[] | null} pieces
 * @property {number} step_limit
 * @property {{ name: string, label: string | null }[]} entrants
 * @property {Row[]} rows
 * @property {{ columns: number[], cells: (Encounter | 0)[][] } | null} crosstable
 * @property {Tie[][]} bracket
 * @property {({ entrant: number, points: number } | null)[]} byes By round of a Swiss tournament.
 * @property {Entry[]} games In the order in which they were played.
 * @property {string | null} selection Which games have a replay, unless all do.
 * @property {boolean} is_complete
 */

/** @param {string} id */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? null;
}

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(`/api/${path}`).catch(() => null);
  if (!response?.ok) throw new Error("The server does not give this. Is ttt serve still running?");
  return response.json();
}

/** A file holds its data, and a served page asks for it. @type {Report} */
export const report = JSON.parse(embedded("report") ?? "null") ?? (await fetched("report"));

/** A line for each game, read only when it is shown. @type {string[] | undefined} */
let films;

/**
 * @param {number} number The game's place in `report.games`.
 * @returns {Promise<import("../board/film.js").Game>}
 */
export async function loadGame(number) {
  const entry = report.games[number];
  if (!entry) throw new Error("This report has no such game.");
  films ??= embedded("films")?.split("\n");
  return {
    film: films ? JSON.parse(films[number]) : await fetched(`report/games/${number}`),
    seats: entry.seats.map((entrant, at) => ({
      name: title(entrant),
      piece: report.pieces?.[at] ?? null,
    })),
    places: entry.places,
  };
}

/** @param {number} entrant */
export function title(entrant) {
  return report.entrants[entrant].label ?? report.entrants[entrant].name;
}

/** @param {number} entrant */
export function botLink(entrant) {
  return h("a", { href: `#/bot/${entrant}` }, title(entrant));
}

/** Every entrant, by title. */
export function alphabetical() {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return [...report.entrants.keys()].sort((one, other) => compare(title(one), title(other)));
}
