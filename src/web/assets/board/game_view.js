// Shows any game at any of its moves, to those who watch it live, replay it or present it.

import { fill, h } from "../common/dom.js";
import { Board } from "./board.js";
import { describeMove, isWordGame, positionAt } from "./replay.js";
import { Letters } from "./letters.js";
import { Status, seatList, turnAt } from "./seats.js";

export class GameView {
  /** @param {import("./replay.js").Game} game */
  constructor(game) {
    this.board = isWordGame(game)
      ? new Letters(game.replay.start)
      : new Board(game.replay.start, game.seats);
    this.status = new Status();
    this.seats = h("div");
  }

  /**
   * Shows the game after this many moves, and gives the news in words.
   * @param {import("./replay.js").Game} game
   * @param {number} count
   */
  show(game, count) {
    const { replay } = game;
    const [turn, latest] = [turnAt(game, count), replay.moves[count - 1]];
    if (this.board instanceof Letters)
      this.board.light(replay.words?.find((word) => word[0] === latest?.move)?.[2] ?? []);
    else
      this.board.show(positionAt(replay, count), {
        turn,
        blunder: latest?.missed_result ? latest.cell : undefined,
      });
    fill(this.seats, seatList(game, count));

    if (turn === null) return this.status.sayEnding(game);
    const headline = latest ? describeMove(game, latest) : `${game.seats[turn - 1].name} starts`;
    this.status.say(game, { headline, detail: latest?.reason, seat: latest?.seat ?? turn });
    return headline;
  }
}
