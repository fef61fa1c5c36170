// Shows any game at any of its steps, to those who watch it live, replay it or present it.

import { fill, h } from "../common/dom.js";
import { Board } from "./board.js";
import { describeStep, isWordGame, positionAt } from "./film.js";
import { Letters } from "./letters.js";
import { Status, seatList, turnAt } from "./seats.js";

export class Theatre {
  /** @param {import("./film.js").Game} game */
  constructor(game) {
    this.board = isWordGame(game)
      ? new Letters(game.film.start)
      : new Board(game.film.start, game.seats);
    this.status = new Status();
    this.seats = h("div");
  }

  /**
   * Shows the game after this many steps, and gives the news in words.
   * @param {import("./film.js").Game} game
   * @param {number} count
   */
  show(game, count) {
    const { film } = game;
    const [turn, latest] = [turnAt(game, count), film.steps[count - 1]];
    if (this.board instanceof Letters)
      this.board.light(film.words?.find((word) => word[0] === latest?.move)?.[2] ?? []);
    else this.board.show(positionAt(film, count), { turn, blunder: latest?.threw && latest.cell });
    fill(this.seats, seatList(game, count));

    if (turn === null) return this.status.sayEnding(game);
    const headline = latest ? describeStep(game, latest) : `${game.seats[turn - 1].name} starts`;
    this.status.say(game, { headline, detail: latest?.reason, seat: latest?.seat ?? turn });
    return headline;
  }
}
