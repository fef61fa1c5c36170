// Who plays, whose turn it is, and how the game ended.

import { fill, h, set } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { ending, goesOut, isWordGame, scoreOf } from "./replay.js";
import { badge } from "./pieces.js";

/**
 * The seat that is to move after this many moves, if the game goes on.
 * @param {import("./replay.js").Game} game
 * @param {number} count
 */
export function turnAt(game, count) {
  return game.replay.moves[count]?.seat ?? game.turn ?? null;
}

/**
 * A line for each seat.
 * @param {import("./replay.js").Game} game
 * @param {number} count How many moves have been made.
 * @param {(seat: number) => boolean} showsScore
 */
export function seatList(game, count, showsScore = () => true) {
  const [turn, moves] = [turnAt(game, count), game.replay.moves.slice(0, count)];
  const lines = game.seats.map(({ name }, at) => {
    const seat = at + 1;
    const exit = moves.find((played) => played.seat === seat && played.move === undefined);
    let state = turn === seat ? "to play" : "";
    if (exit) state = exit.failure ? "forfeited" : "resigned";
    else if (moves.some((played) => played.seat === seat && goesOut(game, played))) state = "out";
    else if (turn === null && game.seats.length > 1 && ending(game).winner === seat)
      state = "winner";
    return h(
      "li",
      { class: `seat-${seat} ${state === "to play" || state === "winner" ? "leading" : ""}` },
      badge(game.seats, seat),
      h("span", { class: "name" }, name),
      h("span", { class: "state" }, state),
      isWordGame(game) &&
        showsScore(seat) &&
        h("b", { class: "points" }, grouped(scoreOf(game.replay, seat, count))),
    );
  });
  return h("ul", { class: "seats", "aria-label": "Players" }, lines);
}

/** The line above the board. */
export class Status {
  element = h("div", { class: "status" });

  /**
   * @param {import("./replay.js").Game} game
   * @param {{ headline: string, detail?: string, seat?: number | null, isFinal?: boolean }} news
   */
  say(game, { headline, detail, seat, isFinal }) {
    set(this.element, { class: `status seat-${seat ?? 0} ${isFinal ? "final" : ""}` });
    fill(
      this.element,
      h("h1", {}, seat ? badge(game.seats, seat) : null, h("span", {}, headline)),
      h("p", {}, detail),
    );
  }

  /** @param {import("./replay.js").Game} game */
  sayEnding(game) {
    const { winner, headline, detail } = ending(game);
    this.say(game, { headline, detail, seat: winner, isFinal: true });
    return `${headline}. ${detail}`;
  }
}
