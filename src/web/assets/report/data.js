// What a report is drawn from. Entrants are given as positions in `entrants`.

/** @typedef {Api.Failure} Failure */
/** @typedef {{ games: number, wins: number, draws: number, losses: number, forfeits: number, points: number }} Score */

/**
 * An entrant's own page has `by_seat`, `peak_share` and `against` of no other entrant.
 * @typedef {object} Row
 * @property {number} rank 0 for a fixed opponent or a reference.
 * @property {[best: number, worst: number] | null} rank_range
 * @property {number} entrant
 * @property {Score} score
 * @property {number} byes
 * @property {{ value: number, low: number, high: number } | null} rating
 * @property {boolean} [fails_to_load]
 * @property {Failure} [load_failure]
 * @property {{ count: number, failure: Failure, game: number | null }} [forfeit] The commonest, and a game that has it.
 * @property {Score[]} [by_seat]
 * @property {number | null} [peak_share]
 * @property {(HeadToHead | null)[]} [against] By index in `columns`.
 */

/** @typedef {[games: number, ahead: number, behind: number]} HeadToHead */
/** @typedef {{ players: number[], points?: number[], winner: number | null, by: string | null }} Slot A table of a bracket, or a bye. */

/**
 * A game that has a replay. Its lists are by seat.
 * @typedef {object} Entry
 * @property {string} address
 * @property {string} [id] In a private report.
 * @property {number} [round] From 0, in a Swiss tournament or a knockout.
 * @property {number[]} seats
 * @property {number[]} places
 * @property {number[]} points
 * @property {number[]} [forfeits] The seats that forfeited.
 */

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {boolean} is_private
 * @property {number | null} owner The entrant whose own page this is.
 * @property {string[]} facts
 * @property {string[]} warnings
 * @property {string[]} public_warnings The same with no error text, for the projector.
 * @property {string | null} repeats_note
 * @property {string | null} rating_note
 * @property {Row[]} references
 * @property {boolean} is_ranked_by_rating
 * @property {number} zero_point
 * @property {string[] | null} pieces
 * @property {number} step_limit
 * @property {{ name: string, address: string, id?: string }[]} entrants Each name is public, and no id is.
 * @property {Row[]} rows
 * @property {Row[]} opponents A gauntlet's fixed opponents.
 * @property {number[] | null} columns Of the crosstable, unless the field is too large for one.
 * @property {Slot[][]} bracket
 * @property {({ entrant: number, points: number } | null)[]} byes By round of a Swiss tournament.
 * @property {Entry[]} games In the order in which they were played.
 * @property {string | null} selection Which games have a replay, unless all do.
 * @property {boolean} is_complete
 */

/**
 * Why a lost game has no marked move. The loser could not save it from move `lost_before` on.
 * @typedef {{ kind: "from_the_start" | "unsolved" | "many_seats", lost_before?: number | null }} Loss
 */

/** @param {string} id */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? null;
}

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(`/api/${path}`).catch(() => null);
  if (!response?.ok) throw new Error("The server did not respond. Is ttt serve still running?");
  return response.json();
}

/** A file holds its data, and a served page asks for it. @type {Report} */
export const report = JSON.parse(embedded("report") ?? "null") ?? (await fetched("report"));

/** A line for each game, read only when it is shown. @type {string[] | undefined} */
let replays;

/**
 * @param {number} number The game's index in `report.games`.
 * @returns {Promise<import("../board/replay.js").Game & { loss?: Loss }>}
 */
export async function loadGame(number) {
  const { address, seats, places } = report.games[number];
  replays ??= embedded("replays")?.split("\n");
  return {
    ...(replays ? JSON.parse(replays[number]) : await fetched(`report/games/${address}`)),
    seats: seats.map((entrant, at) => ({
      name: title(entrant),
      piece: report.pieces?.[at] ?? null,
    })),
    places,
  };
}

/** @param {number} entrant */
export function title(entrant) {
  return report.entrants[entrant].name;
}

/** Every entrant, by title. */
export function alphabetical() {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return [...report.entrants.keys()].sort((one, other) => compare(title(one), title(other)));
}
