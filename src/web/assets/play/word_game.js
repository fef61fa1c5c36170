// A word game in which people play.

import { cellName, ending, foundBy, scoreOf } from "../board/film.js";
import { Letters, capital } from "../board/letters.js";
import { failureBox } from "../board/log.js";
import { Status, seatList } from "../board/seats.js";
import { finalLists, haul, wordList } from "../board/word_lists.js";
import { button, card, fill, h, set } from "../common/dom.js";
import { announce, complain } from "../common/frame.js";
import { counted, grouped } from "../common/wording.js";
import { gameMenu, takeListNews } from "./game_menu.js";
import { footnotes } from "./records.js";
import { muteButton, sound } from "./sound.js";
import { Speller } from "./speller.js";

const HELP = "Drag across letters, or click them and press Enter.";
/** How long a judged word stays lit, in milliseconds. */
const GLOW = 700;
/** The last seconds, in which the clock stands out. */
const HURRY = 10;

export class WordGame {
  clock = h("b", { class: "clock", role: "timer" });
  score = h("b", { class: "score" });
  status = new Status();
  ribbon = h("div", { class: "ribbon" });
  table = h("div", { class: "table" });
  side = h("div", { class: "side" });
  /** When the running round ends, on this page's clock. */
  deadline = Infinity;
  /** Which round the table is laid for. */
  laidFor = "";
  spelling = new AbortController();
  glow = 0;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.letters = new Letters(connection.view.film.start);
    const gauge = (/** @type {string} */ label, /** @type {HTMLElement} */ figure) =>
      h("div", { class: "gauge" }, h("span", {}, label), figure);
    const bar = h(
      "div",
      { class: "dashboard" },
      gameMenu(connection),
      gauge("Time", this.clock),
      gauge("Score", this.score),
      muteButton(),
    );
    this.element = h(
      "div",
      { class: "game word-game" },
      h("div", { class: "stage" }, bar, this.status.element, this.ribbon, this.table),
      this.side,
    );
    connection.onchange = () => this.show();
    const ticker = setInterval(() => this.tick(), 100);
    connection.leaving.addEventListener("abort", () => {
      clearInterval(ticker);
      this.spelling.abort();
    });
  }

  show() {
    const { view } = this.connection;
    const { film, seats, turn, round } = view;
    if (!round) return;
    this.deadline = round.is_running ? performance.now() + round.milliseconds : Infinity;
    if (round.is_running) this.tick();
    else if (turn !== null) this.showTime(round.milliseconds);
    else if (round.ran_out || !this.clock.textContent) this.showTime(0);

    const own = round.is_running ? turn : seats.findIndex((seat) => seat.is_person) + 1;
    const people = seats.filter((seat) => seat.is_person).length;
    this.score.textContent = turn === null && people > 1 ? "–" : grouped(scoreOf(film, own ?? 1));
    if (this.laidFor !== `${turn} ${round.is_running}`) this.lay(round, people === 1 ? own : null);
    this.laidFor = `${turn} ${round.is_running}`;

    const found = turn !== null && round.is_running && foundBy(film, turn).reverse();
    fill(
      this.side,
      seats.length > 1 &&
        seatList(
          view,
          film.steps.length,
          (seat) => turn === null || (round.is_running && seat === turn),
        ),
      film.steps.map((step) => step.failure && failureBox(step.failure)),
      found && [
        card(
          `${counted(found.length, "word")} found`,
          found.length > 0
            ? wordList(found, null)
            : h("p", { class: "muted" }, "DL doubles a letter, and DW the whole word."),
        ),
        button("End the round", () => this.connection.act("stop")),
      ],
      turn === null && [
        button("New game", () => this.connection.restart(), { class: "primary" }),
        ...finalLists(view, this.letters),
      ],
      footnotes(view),
    );
  }

  /**
   * Lays the table for a round, for the wait before one, or for the end.
   * @param {import("./api.js").Round} round
   * @param {number | null} only The seat of the only person.
   */
  lay(round, only) {
    const { connection } = this;
    const { view } = connection;
    const { turn, seats } = view;
    this.spelling.abort();
    clearTimeout(this.glow);
    this.letters = new Letters(view.film.start);
    fill(this.table, this.letters.element);
    this.ribbon.hidden = !round.is_running;
    this.status.element.hidden = round.is_running;

    if (round.is_running) {
      this.spelling = new AbortController();
      this.letters.element.classList.add("spelling");
      const listener = {
        onchange: (/** @type {number[]} */ path) => this.spell(path),
        onword: (/** @type {number[]} */ path) => this.submit(path),
      };
      this.speller = new Speller(this.letters, round.neighbours, listener, this.spelling.signal);
      this.say("", takeListNews() || HELP);
    } else if (turn === null) {
      const verdict = ending(view).headline;
      const details = [
        round.ran_out && "Time is up.",
        only && seats.length > 1 && `${verdict}.`,
        "Choose a word to see its path.",
      ];
      const news = {
        headline: only ? haul(view, only) : verdict,
        detail: details.filter(Boolean).join(" "),
        isFinal: true,
      };
      this.status.say(view, news);
      announce(`${news.headline}. ${news.detail}`);
    } else if (seats[turn - 1].is_person) {
      this.status.say(view, {
        headline: `${seats[turn - 1].name} is next`,
        detail: "Start when the others are not looking.",
        seat: turn,
      });
      this.table.append(
        button("Start my round", () => connection.act("begin"), { class: "primary over" }),
      );
    } else {
      this.status.say(view, {
        headline: `${seats[turn - 1].name} is looking for words`,
        seat: turn,
      });
      connection.act("advance");
    }
  }

  tick() {
    if (this.deadline === Infinity) return;
    const left = this.deadline - performance.now();
    this.showTime(Math.max(0, left));
    if (left > 0) return;
    // The server keeps the time, and ends the round when it is asked.
    this.deadline = Infinity;
    this.connection.refresh().catch(complain);
  }

  /** @param {number} milliseconds */
  showTime(milliseconds) {
    const seconds = Math.ceil(milliseconds / 1000);
    const text = [Math.floor(seconds / 60), seconds % 60]
      .map((part) => String(part).padStart(2, "0"))
      .join(":");
    if (text === this.clock.textContent) return;
    this.clock.textContent = text;
    this.clock.classList.toggle("hurry", seconds <= HURRY);
    if (seconds === HURRY) announce(`${HURRY} seconds left.`);
  }

  /** @param {number[]} path */
  spelt(path) {
    return path
      .map((tile) => capital(this.connection.view.film.start.faces?.[tile].letter ?? ""))
      .join("");
  }

  /** @param {number[]} path */
  spell(path) {
    clearTimeout(this.glow);
    this.letters.light(path);
    this.say(this.spelt(path), path.length > 0 ? "" : HELP);
  }

  /** @param {string} word @param {string} remark */
  say(word, remark, mood = "") {
    fill(set(this.ribbon, { class: `ribbon ${mood}` }), h("b", {}, word), h("span", {}, remark));
  }

  /** @param {number[]} path */
  async submit(path) {
    const { connection, letters } = this;
    const word = this.spelt(path);
    const judge = (/** @type {"accepted" | "rejected"} */ mood, /** @type {string} */ remark) => {
      sound(mood);
      announce(`${word}: ${remark}`);
      if (this.speller?.path.length) return;
      this.say(word, remark, mood);
      letters.light(path, mood);
      this.glow = setTimeout(() => letters.light([]), GLOW);
    };
    const cells = path.map((tile) => cellName(tile, letters.width));
    if (await connection.act({ path: cells }, (refusal) => judge("rejected", refusal.message))) {
      const { steps, words } = connection.view.film;
      judge(
        "accepted",
        `+${counted(words?.find((it) => it[0] === steps.at(-1)?.move)?.[1] ?? 0, "point")}`,
      );
    }
  }
}
