// The order of a presentation, and what its audience knows at each point.

import { alphabetical, report } from "./data.js";
import { rankRangeText } from "./standings.js";

/** @typedef {{ round?: number, entrants: number[], games: number[], slot?: import("./data.js").Slot }} Table */

/**
 * A game of a table, or with no `game` the overview before that table.
 * @typedef {{ table: number, game?: number }} Slide
 */

/** @param {number[]} entrants */
function keyOf(entrants) {
  return entrants.toSorted().join();
}

function gatherTables() {
  const slots = new Map(report.bracket.flat().map((slot) => [keyOf(slot.players), slot]));
  /** @type {Map<string, Table>} */
  const found = new Map();
  report.games.forEach(({ round, seats }, number) => {
    const key = `${round} ${keyOf(seats)}`;
    if (!found.has(key))
      found.set(key, { round, entrants: seats, games: [], slot: slots.get(keyOf(seats)) });
    found.get(key)?.games.push(number);
  });
  const tables = [...found.values()];
  return tables[0]?.round === undefined ? inTurns(tables) : tables;
}

/**
 * A round robin is played entrant by entrant. It is a closer race if all take turns.
 * @param {Table[]} tables
 */
function inTurns(tables) {
  const busy = report.entrants.map(() => new Set());
  /** @type {Table[][]} */
  const turns = [];
  for (const table of tables) {
    let turn = 0;
    while (table.entrants.some((entrant) => busy[entrant].has(turn))) turn += 1;
    for (const entrant of table.entrants) busy[entrant].add(turn);
    (turns[turn] ??= []).push(table);
  }
  return turns.flat();
}

export class Slides {
  tables = gatherTables();
  /** @type {Slide[]} */
  list = [
    ...this.tables.flatMap(({ games }, table) => [
      { table },
      ...games.map((_, game) => ({ table, game })),
    ]),
    { table: this.tables.length },
  ];

  /**
   * Each entrant's points from these games.
   * @param {number[]} games
   */
  pointsFrom(games) {
    const totals = report.entrants.map(() => 0);
    for (const { seats, points } of games.map((number) => report.games[number])) {
      seats.forEach((entrant, at) => (totals[entrant] += points[at]));
    }
    return totals;
  }

  /**
   * The standings before this table. Tied entrants go by name, which gives nothing away.
   * @param {number} table
   * @returns {{ entrant: number, points: number, rank?: number, range?: string }[]} In
   *   the end, a rated tournament has ratings for points.
   */
  standingsBefore(table) {
    if (table === this.tables.length)
      return report.rows.map((row) => ({
        entrant: row.entrant,
        rank: row.rank,
        range: rankRangeText(row),
        points: report.is_ranked_by_rating ? (row.rating?.value ?? 0) : row.score.points,
      }));
    const totals = this.pointsFrom(this.tables.slice(0, table).flatMap((it) => it.games));
    for (const bye of report.byes.slice(0, this.tables[table].round)) {
      if (bye) totals[bye.entrant] += bye.points;
    }
    const ranked = new Set(report.rows.map((row) => row.entrant));
    const rows = alphabetical()
      .filter((it) => ranked.has(it))
      .map((entrant) => ({ entrant, points: totals[entrant] }));
    return rows.sort((one, other) => other.points - one.points);
  }
}
