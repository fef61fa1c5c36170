// A game with the controls of a player: play, pause, step and speed.

import { button, fill, h, isTaken, set } from "../common/dom.js";
import { announce, preference } from "../common/frame.js";
import { Letters } from "./letters.js";
import { Log } from "./log.js";
import { GameView } from "./game_view.js";
import { finalLists } from "./word_lists.js";

/** The pause after a move, in milliseconds. */
const SPEEDS = { Slow: 1600, Normal: 650, Fast: 160, Fastest: 0 };

export class Playback {
  count = 0;
  isPlaying = false;
  /** Counts pauses, so that a run of moves knows when it has been stopped. */
  run = 0;

  /**
   * @param {import("./replay.js").Game} game
   * @param {AbortSignal} leaving
   * @param {() => Promise<import("./replay.js").Game | null>} [fetchMore] Has a live game go on.
   */
  constructor(game, leaving, fetchMore) {
    this.game = game;
    this.fetchMore = fetchMore;
    this.gameView = new GameView(game);
    this.log = new Log((count) => this.seek(count));
    this.lists = h("div", { class: "stack" });
    this.playButton = button("Play", () => this.toggle(), { class: "primary wide" });
    this.slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": "Move",
      oninput: () => this.seek(this.slider.valueAsNumber),
    });
    const options = Object.keys(SPEEDS).map((name) =>
      h("option", { selected: name === (preference("speed") ?? "Normal") }, name),
    );
    this.speed = h(
      "select",
      { "aria-label": "Speed", onchange: () => preference("speed", this.speed.value) },
      options,
    );
    this.buttons = h(
      "div",
      { class: "buttons" },
      this.playButton,
      button("Back", () => this.seek(this.count - 1)),
      button("Step", () => this.step()),
      this.speed,
      this.gameView.board instanceof Letters ? null : this.gameView.board.zoomButton(),
    );
    this.side = h(
      "div",
      { class: "side" },
      this.gameView.seats,
      h("div", { class: "controls" }, this.buttons, this.slider),
      this.lists,
      this.log.element,
    );
    this.element = h(
      "div",
      { class: "game" },
      h("div", { class: "stage" }, this.gameView.status.element, this.gameView.board.element),
      this.side,
    );
    addEventListener("keydown", (event) => this.press(event), { signal: leaving });
    leaving.addEventListener("abort", () => this.pause());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => unknown>} */
    const keys = {
      " ": () => this.toggle(),
      ArrowRight: () => this.step(),
      ArrowLeft: () => this.seek(this.count - 1),
      Home: () => this.seek(0),
      End: () => this.seek(Infinity),
    };
    if (isTaken(event) || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  }

  get isAtEnd() {
    return this.game.places !== null && this.count === this.game.replay.moves.length;
  }

  /** @param {number} count */
  show(count) {
    const { game, gameView } = this;
    this.count = Math.max(0, Math.min(count, game.replay.moves.length));
    const news = gameView.show(game, this.count);
    if (!this.isPlaying || this.isAtEnd) announce(news);
    set(this.slider, { max: game.replay.moves.length }).valueAsNumber = this.count;
    const { board } = gameView;
    fill(this.lists, board instanceof Letters && this.isAtEnd && finalLists(game, board));
    this.log.show(game, this.count);
  }

  /** @param {number} count */
  seek(count) {
    this.pause();
    this.show(count);
  }

  /** Gives whether there was a step to make. */
  async forward() {
    const from = this.count;
    if (from === this.game.replay.moves.length && !this.isAtEnd)
      this.game = (await this.fetchMore?.()) ?? this.game;
    // The viewer may have gone back while a bot thought.
    this.show(this.count === from ? from + 1 : this.count);
    return this.count > from;
  }

  step() {
    this.pause();
    return this.forward();
  }

  pause() {
    this.run += 1;
    this.isPlaying = false;
    this.playButton.textContent = "Play";
  }

  async toggle() {
    if (this.isPlaying) return this.pause();
    const run = this.run;
    this.isPlaying = true;
    this.playButton.textContent = "Pause";
    if (this.isAtEnd) this.show(0);
    for (let goesOn = true; goesOn && !this.isAtEnd;) {
      await new Promise((resolve) =>
        setTimeout(resolve, SPEEDS[/** @type {keyof SPEEDS} */ (this.speed.value)]),
      );
      goesOn = run === this.run && (await this.forward());
    }
    if (run === this.run) this.pause();
  }
}
