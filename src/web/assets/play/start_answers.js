// What has been chosen on the start page. A choice stays until it is changed: one that does not
// apply to the present game or mode is kept for when it does again.

import { preference } from "../common/frame.js";

/** Who takes the first seat in each mode, and who the others. @type {Record<string, string[]>} */
const SEATED = {
  computer: ["human", "difficulty/Adaptive"],
  people: ["human", "human"],
  watch: ["strategist", "random"],
};
/** The fewest and the most seats of each game. @type {Record<string, number[]>} */
const SEATS = { grid: [2, 8], ultimate: [2, 2], words: [1, 8] };
const PIECES = ["X", "O", "@", "#", "$", "%", "&", "+"];

/** A seat's piece, and its player in each mode. @typedef {{ piece: string, players: Record<string, string> }} Seat */

export class Answers {
  mode = "computer";
  game = "grid";
  /** By game and by name. @type {Record<string, Record<string, string>>} */
  typed = {};
  /** Also those for which the game has no room. @type {Seat[]} */
  allSeats = [];

  constructor() {
    Object.assign(this, JSON.parse(preference("answers") ?? "{}"));
    this.fillSeats();
  }

  save() {
    preference("answers", JSON.stringify(this));
  }

  /** @param {"mode" | "game"} name @param {string} value */
  choose(name, value) {
    this[name] = value;
    this.fillSeats();
  }

  fillSeats() {
    while (this.allSeats.length < SEATS[this.game][0]) this.addSeat();
  }

  get fields() {
    return (this.typed[this.game] ??= {});
  }

  get seats() {
    return this.allSeats.slice(0, SEATS[this.game][1]);
  }

  get canAddSeat() {
    return this.allSeats.length < SEATS[this.game][1];
  }

  get canRemoveSeat() {
    return this.seats.length > SEATS[this.game][0];
  }

  addSeat() {
    const piece = PIECES.find((it) => this.allSeats.every((seat) => seat.piece !== it)) ?? "";
    this.allSeats.push({ piece, players: {} });
  }

  /** The others keep their pieces and their players. @param {number} at */
  removeSeat(at) {
    this.allSeats.forEach((seat, place) => (seat.players[this.mode] ??= this.usualPlayer(place)));
    this.allSeats.splice(at, 1);
  }

  /** @param {number} at */
  usualPlayer(at) {
    return SEATED[this.mode][Math.min(at, 1)];
  }

  /**
   * The player of a seat, or the mode's usual bot if the chosen one cannot play this game.
   * @param {number} at
   * @param {import("./api.js").Choice[]} offered
   */
  player(at, offered) {
    const chosen = this.allSeats[at].players[this.mode] ?? this.usualPlayer(at);
    return offered.some(({ id }) => id === chosen) ? chosen : this.usualPlayer(1);
  }

  /** The game to ask the server for. @param {import("./api.js").Choice[]} offered */
  order(offered) {
    const { game, fields, seats } = this;
    const rules = {
      game,
      ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)),
      ...(game !== "words" && { pieces: seats.map((seat) => seat.piece) }),
    };
    return { chosen: { rules, seats: seats.map((_, at) => this.player(at, offered)) } };
  }
}
