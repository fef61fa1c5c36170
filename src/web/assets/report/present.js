// A tournament on the projector: each table move by move, with no result before its game.

import { GameView } from "../board/game_view.js";
import { foundBy, isWordGame } from "../board/replay.js";
import { button, fill, h, isTaken } from "../common/dom.js";
import { announce, showError } from "../common/frame.js";
import { counted, grouped, listed } from "../common/wording.js";
import { TIEBREAKS, roundName } from "./bracket.js";
import { loadGame, report, title } from "./data.js";
import { fit, shrink } from "./fit.js";
import { overview } from "./overview.js";
import { Slides } from "./slides.js";

/** @typedef {[label: string, keys: string[], action: () => unknown]} Control */

/** The best words of each seat that a word game lists. */
const MOST_WORDS = 8;

/** A game with no marked move, which would tell how it ends, and no error text. @param {import("../board/replay.js").Game} game */
function forAudience(game) {
  const moves = game.replay.moves.map(({ failure, ...move }) => ({
    ...move,
    missed_result: undefined,
    failure: failure && { ...failure, message: null, advice: null },
  }));
  return { ...game, replay: { ...game.replay, moves } };
}

/** The pause after each move, in milliseconds. @param {import("../board/replay.js").Game} game */
function moveDelay({ replay: { start, moves } }) {
  return start.faces
    ? Math.max(300, Math.min(1200, 30_000 / moves.length))
    : Math.max(200, Math.min(900, 30_000 / (start.width * start.height)));
}

/** A line for each seat of a word game. @param {import("../board/replay.js").Game} game */
function bestWords({ replay, seats }) {
  return seats.map(({ name }, at) => {
    const best = foundBy(replay, at + 1).toSorted((one, other) => other[1] - one[1]);
    const words = best.slice(0, MOST_WORDS).map(([word, score]) => `${word}\u00a0${score}`);
    return h("p", { class: "best-words" }, h("b", {}, `${name}: `), words.join(", ") || "no words");
  });
}

export class Presentation {
  slides = new Slides();
  heading = h("header");
  body = h("div", { class: "slide" });
  /** Each has a button, for touch. A remote sends Page Down and Page Up. @type {Control[]} */
  controls = [
    ["Next (Space)", [" ", "Enter", "ArrowRight", "PageDown"], () => this.advance()],
    ["Back (←)", ["ArrowLeft", "PageUp"], () => this.go(this.at - 1)],
    ["Skip table (↓)", ["ArrowDown"], () => this.skipTable()],
    ["Start (Home)", ["Home"], () => this.go(0)],
    ["Result (End)", ["End"], () => this.go(Infinity)],
    ["Leave (Esc)", ["Escape"], () => (location.hash = "#/paused")],
  ];
  element = h(
    "div",
    { class: "presentation", onclick: () => this.advance() },
    this.heading,
    this.body,
    h(
      "footer",
      // A button that took the focus would take Space too.
      {
        onclick: (event) => event.stopPropagation(),
        onmousedown: (event) => event.preventDefault(),
      },
      !report.is_complete && h("b", {}, "The run is not finished."),
      this.controls.map(([label, , action]) => button(label, action)),
    ),
  );
  at = 0;
  timer = 0;
  /** Skips to the end of the game that is being played. @type {(() => void) | null} */
  finishGame = null;
  hasAskedForScreen = false;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    if (report.owner !== null)
      throw new Error("This page has one bot's games. Present the whole report.");
    if (report.selection)
      throw new Error(
        "This run has too many games to present. Run a Playoff of its best bots, and present that.",
      );
    addEventListener("keydown", (event) => this.press(event), { signal: leaving });
    addEventListener("resize", () => this.fitToScreen(), { signal: leaving });
    leaving.addEventListener("abort", () => {
      clearTimeout(this.timer);
      if (document.fullscreenElement) document.exitFullscreen();
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const action = this.controls.find(([, keys]) => keys.includes(event.key))?.[2];
    if (!action || isTaken(event) || event.repeat) return;
    event.preventDefault();
    action();
  }

  skipTable() {
    const rest = this.slides.list.slice(this.at + 1);
    this.go(this.at + 1 + rest.findIndex((it) => it.game === undefined));
  }

  advance() {
    // A browser gives the whole screen only in answer to a key or a click, and may refuse.
    if (!this.hasAskedForScreen) document.documentElement.requestFullscreen?.().catch(() => {});
    this.hasAskedForScreen = true;
    if (this.finishGame) this.finishGame();
    else this.go(this.at + 1);
  }

  /** @param {number} slide */
  go(slide) {
    const slides = this.slides.list;
    clearTimeout(this.timer);
    this.finishGame = null;
    this.at = Math.max(0, Math.min(slide, slides.length - 1));
    history.replaceState(null, "", `#/present/${this.at}`);
    const { table, game } = slides[this.at];
    if (game === undefined) this.pause(table);
    else this.play(this.slides.tables[table], game).catch(showError);
  }

  fitToScreen() {
    fit(this.heading);
    fit(this.body);
  }

  /** @param {string} lead @param {string} headline */
  caption(lead, headline) {
    fill(this.heading, h("p", {}, lead), h("h1", {}, headline));
    announce(`${lead}. ${headline}`);
  }

  /** @param {number} shown How many tables the audience has seen. */
  pause(shown) {
    const { tables } = this.slides;
    const [last, next] = [tables[shown - 1]?.slot, tables[shown]];
    const winner = last?.winner ?? null;
    const news =
      winner === null
        ? report.title
        : `${title(winner)} ${next ? "advances" : "wins the final"} ${TIEBREAKS[last?.by ?? ""] ?? ""}`.trim();
    const leaders = report.rows.filter((row) => row.rank === 1).map((row) => title(row.entrant));
    if (next) this.caption(news, `Next: ${next.entrants.map(title).join(" against ")}`);
    else if (!report.is_complete) this.caption(news, "The run is not finished");
    else
      this.caption(
        news,
        leaders.length === 1
          ? `${leaders[0]} is the champion`
          : `${leaders.length > 3 ? counted(leaders.length, "bot") : listed(leaders)} share first place`,
      );
    this.element.classList.toggle("finale", !next);
    fill(this.body, overview(this.slides, shown));
    this.fitToScreen();
  }

  /** @param {import("./slides.js").Table} table @param {number} index */
  async play(table, index) {
    const slide = this.at;
    const game = forAudience(await loadGame(table.games[index]));
    if (slide !== this.at) return;
    clearTimeout(this.timer);
    const [gameView, tally, { length }] = [
      new GameView(game),
      h("div", { class: "table-score" }),
      game.replay.moves,
    ];
    const side = h("div", { class: "side" }, gameView.status.element, gameView.seats, tally);
    fill(this.body, h("div", { class: "showing" }, gameView.board.element, side));
    this.element.classList.remove("finale");
    // How many games a table takes would tell whether it ends tied.
    this.caption(
      [table.round === undefined ? report.title : roundName(table.round), `Game ${index + 1}`].join(
        " · ",
      ),
      table.entrants.map(title).join(" against "),
    );

    const show = (/** @type {number} */ count) => {
      clearTimeout(this.timer);
      const [news, isOver] = [gameView.show(game, count), count === length];
      const points = this.slides.pointsFrom(table.games.slice(0, index + Number(isOver)));
      fill(
        tally,
        isOver && isWordGame(game) && bestWords(game),
        h("h2", {}, "Points at this table"),
        table.entrants.map((it) =>
          h("p", {}, h("span", {}, title(it)), h("b", {}, grouped(points[it]))),
        ),
      );
      if (count === 0) this.fitToScreen();
      else shrink(this.body);
      this.finishGame = isOver ? null : () => show(length);
      if (isOver) announce(news);
      else this.timer = setTimeout(() => show(count + 1), moveDelay(game));
    };
    show(0);
  }
}
