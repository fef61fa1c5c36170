// A game of grid or Ultimate in which people play.

import { Board } from "../board/board.js";
import { addCursor } from "../board/cursor.js";
import { cellName, describeMove, hasRule, positionAt } from "../board/replay.js";
import { Log, failureBox } from "../board/log.js";
import { Status, seatList } from "../board/seats.js";
import { button, fill, h } from "../common/dom.js";
import { announce } from "../common/frame.js";
import { footnotes, uncountedNews } from "./records.js";

/** A bot waits this long, so that its move is seen apart from the one before. */
const BOT_PAUSE = 300;

export class BoardGame {
  status = new Status();
  log = new Log();
  failure = h("div", { class: "stack" });
  seats = h("div");
  notes = h("div", { class: "stack" });
  botTimer = 0;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    const { replay, seats } = connection.view;
    this.connection = connection;
    this.board = new Board(replay.start, seats);
    this.board.cells.forEach((element, cell) =>
      // Under gravity, the second half of a double click would be a legal move too.
      element.addEventListener("click", ({ detail }) => {
        if (detail < 2 || !hasRule(replay.start, "gravity")) this.play(cell);
      }),
    );
    addCursor(this.board.picture, this.board.cells, replay.start.width, ["Enter", " "], (cell) =>
      this.play(cell),
    );

    this.hint = button("Hint", () => connection.act("hint"));
    // It also holds for a reply that the bot makes meanwhile.
    this.undo = button("Undo", () => connection.act("undo", { isMeant: (view) => view.can_undo }));
    this.resign = button("Resign", () => connection.act("resign"), { "data-once": true });
    this.restart = button("Restart", () => connection.restart());
    const buttons = h(
      "div",
      { class: "buttons" },
      this.hint,
      this.undo,
      this.resign,
      this.restart,
      this.board.zoomButton(),
    );
    const side = h("div", { class: "side" }, this.seats, buttons, this.log.element, this.notes);
    this.element = h(
      "div",
      { class: "game" },
      h("div", { class: "stage" }, this.status.element, this.failure, this.board.element),
      side,
    );
    connection.onchange = () => this.show();
    connection.leaving.addEventListener("abort", () => clearTimeout(this.botTimer));
  }

  get isPersonsTurn() {
    const { turn, seats } = this.connection.view;
    return turn !== null && Boolean(seats[turn - 1].is_person);
  }

  /** The server says why a cell may not be played. @param {number} chosen */
  play(chosen) {
    if (!this.isPersonsTurn) return;
    const { replay, seats, version, playable } = this.connection.view;
    const cell = this.board.landing(chosen, playable);
    const latest = replay.moves.at(-1);
    // The second half of a double click.
    if (latest?.cell === cell && seats[latest.seat - 1].is_person) return;
    const move = cellName(cell, replay.start.width);
    this.connection.act(
      { move },
      {
        // People at one screen may play faster than the server answers.
        isMeant: (view) =>
          view.version === version || (this.isPersonsTurn && view.playable[cell] === "1"),
        onerror: (error) => this.prompt(error.message),
      },
    );
  }

  show() {
    const { view } = this.connection;
    const { replay, turn, hint, uncounted, playable } = view;
    const [count, latest] = [replay.moves.length, replay.moves.at(-1)];
    this.board.show(positionAt(replay, count), { playable, turn, hint: hint?.cell });
    fill(this.failure, uncounted && failureBox(uncounted.failure));
    fill(this.seats, seatList(uncounted ? { ...view, places: null } : view, count));
    fill(this.notes, footnotes(view));
    this.log.show(view, count, uncounted?.seat);
    this.hint.disabled = this.resign.disabled = !this.isPersonsTurn;
    this.undo.disabled = !view.can_undo;
    this.restart.classList.toggle("primary", turn === null);

    const news = latest ? `${describeMove(view, latest)}.` : "";
    const failed = uncountedNews(view, "Restart");
    if (turn !== null) this.prompt(hint?.advice ?? news);
    else if (!failed) announce(`${news} ${this.status.sayEnding(view)}`);
    else {
      this.status.say(view, { ...failed, isFinal: true });
      announce(`${failed.headline}. ${uncounted?.failure.message}. ${failed.detail}`);
    }

    clearTimeout(this.botTimer);
    if (turn !== null && !this.isPersonsTurn)
      this.botTimer = setTimeout(() => this.connection.advance(), BOT_PAUSE);
  }

  /** Says whose turn it is. @param {string} detail */
  prompt(detail) {
    const { view } = this.connection;
    if (view.turn === null) return;
    const { name } = view.seats[view.turn - 1];
    const own = name === "You" ? "Your turn" : `${name} to play`;
    const headline = this.isPersonsTurn ? own : `${name} is thinking`;
    this.status.say(view, { headline, detail, seat: view.turn });
    announce(this.isPersonsTurn ? `${detail} ${headline}.` : detail);
  }
}
