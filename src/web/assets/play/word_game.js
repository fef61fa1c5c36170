// A word game in which people play.

import { cellName, ending, foundBy, scoreOf } from "../board/replay.js";
import { Letters } from "../board/letters.js";
import { failureBox } from "../board/log.js";
import { Status, seatList } from "../board/seats.js";
import { finalLists, foundSummary, wordList } from "../board/word_lists.js";
import { button, card, fill, h, set } from "../common/dom.js";
import { announce, clearAnnouncements } from "../common/frame.js";
import { counted, grouped } from "../common/wording.js";
import { Clock } from "./clock.js";
import { gameMenu, takeListNews } from "./game_menu.js";
import { footnotes, uncountedNews } from "./records.js";
import { muteButton, sound } from "./sound.js";
import { WordInput } from "./word_input.js";

/** @typedef {import("./word_input.js").PartialWord} PartialWord */

/** How long a judged word stays lit, in milliseconds. */
const GLOW = 700;

/** Tells apart each round, the wait before it, and the end. @param {Api.View} view */
function phaseOf({ turn, round }) {
  return `${turn} ${round?.is_running}`;
}

export class WordGame {
  score = h("b", { class: "score" });
  status = new Status();
  ribbon = h("div", { class: "ribbon" });
  /** The place above the grid, for the status, the ribbon or a button. */
  slot = h("div", { class: "slot" });
  table = h("div", { class: "table" });
  side = h("div", { class: "side" });
  /** The phase that is drawn. */
  phase = "";
  inputLifetime = new AbortController();
  glow = 0;

  /** @param {import("./connection.js").Connection} connection @param {import("./game_menu.js").MenuOptions} menu */
  constructor(connection, menu) {
    this.connection = connection;
    this.clock = new Clock(() => connection.refresh(), connection.leaving);
    this.letters = new Letters(connection.view.replay.start);
    const gauge = (/** @type {string} */ label, /** @type {HTMLElement} */ figure) =>
      h("div", { class: "gauge" }, h("span", {}, label), figure);
    const bar = h(
      "div",
      { class: "dashboard" },
      gameMenu(connection, () => this.say("", this.wordInput?.hint ?? ""), menu),
      gauge("Time", this.clock.element),
      gauge("Score", this.score),
      muteButton(),
    );
    this.element = h(
      "div",
      { class: "game word-game" },
      h("div", { class: "stage" }, bar, this.slot, this.table),
      this.side,
    );
    connection.onchange = () => this.show();
    connection.leaving.addEventListener("abort", () => this.inputLifetime.abort());
    // A phone that is turned keeps its place in the page, which may then be below the grid.
    const onturn = () => scrollTo(0, 0);
    const { leaving: signal } = connection;
    this.orientation = matchMedia("(orientation: landscape)");
    this.orientation.addEventListener("change", onturn, { signal });
  }

  show() {
    const { view } = this.connection;
    const { replay, seats, turn, round, uncounted } = view;
    if (!round) return;
    this.clock.set(round);
    const people = seats.flatMap((seat, at) => (seat.is_person ? [at + 1] : []));
    const only = people.length === 1 ? people[0] : null;
    const own = round.is_running ? turn : only;
    this.score.textContent = own === null ? "–" : grouped(scoreOf(replay, own));
    if (this.phase !== phaseOf(view)) this.enterPhase(round, only);
    if (turn !== null && !seats[turn - 1].is_person) this.connection.advance();

    const failures = replay.moves.map(
      (played) => played.seat !== uncounted?.seat && played.failure,
    );
    const found = turn !== null && round.is_running && foundBy(replay, turn).reverse();
    fill(
      this.side,
      [uncounted?.failure, ...failures].map((failure) => failure && failureBox(failure)),
      found && button("End the round", () => this.act("stop")),
      seats.length > 1 &&
        seatList(
          uncounted ? { ...view, places: null } : view,
          replay.moves.length,
          (seat) => turn === null || seat === own,
        ),
      found &&
        card(
          `${counted(found.length, "word")} found`,
          found.length > 0
            ? wordList(found, null)
            : h("p", { class: "muted" }, "DL doubles a letter, and DW the whole word."),
        ),
      // Not where "End the round" was, which may be pressed just as the time runs out.
      turn === null &&
        finalLists(view, this.letters).toSpliced(
          seats.length,
          0,
          button("New game", () => this.connection.restart(), { class: "primary" }),
        ),
      footnotes(view),
    );
  }

  /**
   * An action that is meant for the phase on the screen, and for no later one.
   * @param {Api.Action} action
   * @param {(error: Error) => void} [onerror]
   */
  act(action, onerror) {
    const { phase } = this;
    return this.connection.act(action, { isMeant: (view) => phaseOf(view) === phase, onerror });
  }

  /**
   * Draws a round, the wait before one, or the end. Nothing of the phase before is left.
   * @param {Api.RoundView} round
   * @param {number | null} only The seat of the only person.
   */
  enterPhase(round, only) {
    const { view } = this.connection;
    const { turn, seats } = view;
    this.phase = phaseOf(view);
    this.inputLifetime.abort();
    clearTimeout(this.glow);
    clearAnnouncements();
    this.letters = new Letters(view.replay.start);
    fill(this.table, this.letters.element);
    fill(this.slot, this.status.element);
    scrollTo(0, 0);

    if (round.is_running) this.showRound();
    else if (turn === null) this.showEnd(round, only);
    else if (seats[turn - 1].is_person) this.showHandover(round, turn);
    else {
      const headline = `${seats[turn - 1].name} is looking for words`;
      this.tell({ headline, detail: round.ran_out ? "Time is up." : "", seat: turn });
    }
  }

  showRound() {
    const { neighbours, warnings } = this.connection.view;
    this.inputLifetime = new AbortController();
    this.letters.element.classList.add("spelling");
    const listener = {
      onchange: (/** @type {PartialWord} */ word) => this.spell(word),
      onword: (/** @type {PartialWord} */ word) => this.submit(word),
    };
    this.wordInput = new WordInput(this.letters, neighbours, listener, this.inputLifetime.signal);
    fill(this.slot, this.ribbon);
    const news = takeListNews();
    const showNotes = () => document.getElementById("notes")?.scrollIntoView({ block: "nearest" });
    const notes = warnings.length > 0 && button("Show the notes", showNotes, { class: "link" });
    this.say("", news ? [`${news} `, notes] : this.wordInput.hint);
  }

  /**
   * The button lies off the grid, which the last player may still be tapping.
   * @param {Api.RoundView} round
   * @param {number} seat
   */
  showHandover(round, seat) {
    const next = `${this.connection.view.seats[seat - 1].name} is next`;
    const advice = "Start when the others are not looking.";
    this.tell(
      round.ran_out
        ? { headline: "Time is up", detail: `${next}. ${advice}` }
        : { headline: next, detail: advice, seat },
    );
    this.table.append(h("div", { class: "card over" }, this.status.element));
    fill(
      this.slot,
      button("Start my round", () => this.act("begin"), { class: "primary large" }),
    );
  }

  /** @param {Api.RoundView} round @param {number | null} only */
  showEnd(round, only) {
    const { view } = this.connection;
    const [verdict, failed] = [ending(view).headline, uncountedNews(view, "New game")];
    const details = [
      round.ran_out && "Time is up.",
      !failed && only && view.seats.length > 1 && `${verdict}.`,
      failed?.detail ?? "Choose a word to see its path.",
    ];
    this.tell({
      headline: only ? foundSummary(view, only) : (failed?.headline ?? verdict),
      detail: details.filter(Boolean).join(" "),
      isFinal: true,
    });
  }

  /** @param {Parameters<Status["say"]>[1]} news */
  tell(news) {
    this.status.say(this.connection.view, news);
    announce(`${news.headline}. ${news.detail}`);
  }

  /** @param {PartialWord} word */
  spell({ text, path }) {
    clearTimeout(this.glow);
    this.letters.light(path);
    this.say(text, this.wordInput?.hint ?? "");
  }

  /** @param {string} word @param {string | import("../common/dom.js").Child[]} remark */
  say(word, remark, verdict = "") {
    fill(set(this.ribbon, { class: `ribbon ${verdict}` }), h("b", {}, word), h("span", {}, remark));
  }

  /** @param {PartialWord} entered */
  async submit({ text, path, isTyped }) {
    const { connection, letters, phase } = this;
    /** @param {"accepted" | "rejected"} verdict @param {string} remark */
    const judge = (verdict, remark, word = text, lit = path) => {
      sound(verdict);
      // The word may have ended the round, and the next player must not learn it.
      if (phase !== this.phase) return;
      announce(`${word}: ${remark}`);
      if (this.wordInput?.word.text) return;
      this.say(word, remark, verdict);
      letters.light(lit, verdict);
      this.glow = setTimeout(() => letters.light([]), GLOW);
    };
    const action = isTyped
      ? { word: text }
      : { path: path.map((tile) => cellName(tile, letters.width)) };
    if (await this.act(action, (error) => judge("rejected", error.message))) {
      const { moves, words } = connection.view.replay;
      const [listed, score, best] = words?.find((it) => it[0] === moves.at(-1)?.move) ?? [];
      // Tiles have no final forms, so a word with no capitals is shown as its list spells it.
      const word = text === text.toLowerCase() ? listed : text;
      judge("accepted", `+${counted(score ?? 0, "point")}`, word, isTyped ? best : path);
    }
  }
}
