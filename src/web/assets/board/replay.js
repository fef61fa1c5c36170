// Reads a game's replay. Cells are numbered in reading order, and seats from 1.

import { counted, listed } from "../common/wording.js";

/** @typedef {NonNullable<Api.Replay["words"]>[number]} Word The word, its score and its path. */
/** @typedef {Omit<Api.SeatView, "is_person"> & { is_person?: boolean }} Seat */

/**
 * A game, whole or so far.
 * @typedef {{ replay: Api.Replay, seats: Seat[], places: number[] | null, turn?: number | null }} Game
 */

/** @typedef {{ owners: Map<number, number>, groups: string, last?: number, line: number[] }} Position */

/** The move that ends a round of words. */
export const STOP = ".";

/** @param {number} column From 0. @returns {string} */
export function columnName(column) {
  return (
    (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) +
    String.fromCharCode(97 + (column % 26))
  );
}

/** @param {number} cell @param {number} width */
export function cellName(cell, width) {
  return columnName(cell % width) + (Math.floor(cell / width) + 1);
}

/** @param {Game} game */
export function isWordGame(game) {
  return Boolean(game.replay.start.has_words);
}

/** @param {Api.Start} start @param {"gravity" | "misere" | "wrap"} rule */
export function hasRule(start, rule) {
  return start.switches?.includes(rule) ?? false;
}

/** Whether the move put its seat out, by completing a line. @param {Game} game @param {Api.Move} played */
export function goesOut(game, played) {
  return hasRule(game.replay.start, "misere") && played.cell !== undefined && Boolean(played.line);
}

/**
 * The position after this many moves.
 * @param {Api.Replay} replay
 * @param {number} count
 * @returns {Position}
 */
export function positionAt(replay, count) {
  const [owners, moves] = [new Map(replay.start.owners), replay.moves.slice(0, count)];
  let last;
  for (const { cell, seat } of moves) {
    if (cell !== undefined) owners.set((last = cell), seat);
  }
  const latest = moves.at(-1);
  return { owners, last, groups: (latest ?? replay.start).groups ?? "", line: latest?.line ?? [] };
}

/**
 * The words that a seat has found after this many moves, in order.
 * @param {Api.Replay} replay
 * @param {number} seat
 */
export function foundBy(replay, seat, count = replay.moves.length) {
  const known = new Map(replay.words?.map((word) => [word[0], word]));
  const own = replay.moves.slice(0, count).filter((played) => played.seat === seat);
  return own.map((played) => known.get(played.move ?? "")).filter((word) => word !== undefined);
}

/** @param {Api.Replay} replay @param {number} seat */
export function scoreOf(replay, seat, count = replay.moves.length) {
  return replay.moves.slice(0, count).findLast((played) => played.seat === seat)?.score ?? 0;
}

/**
 * "centre plays", but "You play".
 * @param {Seat} seat
 * @param {string} verb
 */
export function does(seat, verb) {
  return `${seat.name} ${verb}${seat.is_person && seat.name === "You" ? "" : "s"}`;
}

/** @param {Seat} seat @param {Api.Failure} failure */
function describeFailure(seat, { reason }) {
  return `${does(seat, "forfeit")} (${reason})`;
}

/** @param {Game} game @param {Api.Move} played */
export function describeMove(game, played) {
  const seat = game.seats[played.seat - 1];
  if (played.failure) return describeFailure(seat, played.failure);
  if (played.move === undefined) return does(seat, "resign");
  if (played.move === STOP) return does(seat, "stop");
  const move = `${does(seat, isWordGame(game) ? "find" : "play")} ${played.move}`;
  return goesOut(game, played) ? `${move}, which completes a line` : move;
}

/**
 * How a finished game ended, and the seat that won it alone.
 * @param {Game} game
 * @returns {{ headline: string, detail: string, winner?: number }}
 */
export function ending(game) {
  const { replay, seats } = game;
  const leaders = seats.map((_, at) => at + 1).filter((seat) => game.places?.[seat - 1] === 1);
  const names = leaders.map((seat) => seats[seat - 1].name);
  if (leaders.length === 0)
    return { headline: "Nobody wins", detail: "Every player has forfeited." };
  if (leaders.length > 1)
    return { headline: "It is a draw", detail: `${listed(names)} share the point.` };

  const [winner, last] = [leaders[0], replay.moves.at(-1)];
  const ends = [last?.line?.at(0), last?.line?.at(-1)].map((cell) =>
    cellName(cell ?? 0, replay.start.width),
  );
  let detail = `With the ${hasRule(replay.start, "misere") ? "fewest" : "most"} boards.`;
  if (isWordGame(game)) detail = `With ${counted(scoreOf(replay, winner), "point")}.`;
  else if (last && (last.move === undefined || goesOut(game, last)))
    detail = `${describeMove(game, last)}.`;
  else if (last?.line)
    detail = replay.start.side
      ? "With three boards in a line."
      : `With the line from ${ends[0]} to ${ends[1]}.`;
  return { headline: does(seats[winner - 1], "win"), detail, winner };
}
