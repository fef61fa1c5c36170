// What has been chosen on the start page. A choice stays until it is changed: one that does not
// apply to the present game or mode is kept for when it does again.

import { preference } from "../common/frame.js";

/** Who takes the first seat in each mode, and who the others. @type {Record<string, string[]>} */
const DEFAULT_PLAYERS = {
  computer: ["human", "difficulty/Adaptive"],
  people: ["human", "human"],
  watch: ["strategist", "random"],
};

/** A seat's piece, and its player in each mode. @typedef {{ piece: string, players: Record<string, string> }} Seat */

export class Answers {
  mode = "computer";
  game = "";
  /** By game and by name. @type {Record<string, Record<string, string>>} */
  typed = {};
  /** Also those for which the game has no room. @type {Seat[]} */
  allSeats = [];

  #games;

  /** @param {Api.GameChoices[]} games */
  constructor(games) {
    this.#games = games;
    Object.assign(this, JSON.parse(preference("answers") ?? "{}"));
    this.choose("game", this.form.name);
  }

  save() {
    preference("answers", JSON.stringify(this));
  }

  /** What the form offers for the chosen game. */
  get form() {
    return this.#games.find(({ name }) => name === this.game) ?? this.#games[0];
  }

  /** @param {"mode" | "game"} name @param {string} value */
  choose(name, value) {
    this[name] = value;
    while (this.allSeats.length < this.form.min_seats) this.addSeat();
  }

  get fields() {
    return (this.typed[this.game] ??= {});
  }

  get seats() {
    return this.allSeats.slice(0, this.form.max_seats);
  }

  get canAddSeat() {
    return this.allSeats.length < this.form.max_seats;
  }

  get canRemoveSeat() {
    return this.seats.length > this.form.min_seats;
  }

  addSeat() {
    const pieces = this.#games.flatMap((game) => game.pieces ?? []);
    const piece = pieces.find((it) => this.allSeats.every((seat) => seat.piece !== it)) ?? "";
    this.allSeats.push({ piece, players: {} });
  }

  /** The others keep their pieces and their players. @param {number} at */
  removeSeat(at) {
    this.allSeats.forEach((seat, place) => (seat.players[this.mode] ??= this.defaultPlayer(place)));
    this.allSeats.splice(at, 1);
  }

  /** @param {number} at */
  defaultPlayer(at) {
    return DEFAULT_PLAYERS[this.mode][Math.min(at, 1)];
  }

  /**
   * The player of a seat, or a default bot if the chosen one cannot play this game.
   * @param {number} at
   */
  player(at) {
    const chosen = this.allSeats[at].players[this.mode] ?? this.defaultPlayer(at);
    const isOffered = (/** @type {string} */ it) => this.form.players.some(({ id }) => id === it);
    return [chosen, this.defaultPlayer(1)].find(isOffered) ?? "difficulty/Medium";
  }

  /** @returns {Api.GameRequest} */
  request() {
    const { game, form, seats } = this;
    const rules = {
      game,
      fields: Object.fromEntries(form.fields.map(([name]) => [name, this.fields[name] ?? ""])),
      pieces: form.pieces && seats.map((seat) => seat.piece),
    };
    return { chosen: { rules, seats: seats.map((_, at) => this.player(at)) } };
  }
}
