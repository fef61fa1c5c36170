// Lists of words, each of which shows its path on the grid.

import { h } from "../common/dom.js";
import { counted, grouped } from "../common/wording.js";
import { foundBy, scoreOf } from "./replay.js";

/** @typedef {import("./replay.js").Word} Word */

/**
 * @param {Word[]} words
 * @param {import("./letters.js").Letters | null} letters Where a chosen word is lit.
 * @param {Set<string>} ticked
 */
export function wordList(words, letters, ticked = new Set()) {
  if (words.length === 0) return h("p", { class: "muted" }, "None.");
  const chip = (/** @type {Word} */ word, /** @type {number} */ at) => {
    const point = () => letters?.light(word[2]);
    const onclick = () => {
      point();
      // On a phone the lists are below the grid.
      letters?.element.scrollIntoView({ block: "nearest" });
    };
    const kind = ticked.has(word[0]) ? "word ticked" : "word";
    return h(
      "button",
      {
        type: "button",
        class: kind,
        tabindex: at === 0 ? 0 : -1,
        onclick,
        onfocus: point,
        // Not on entering: a word that scrolls under a resting pointer was not pointed at.
        onmousemove: (event) => (event.movementX || event.movementY) && point(),
      },
      word[0],
      h("small", {}, grouped(word[1])),
    );
  };
  // The list is one stop for the Tab key, and arrows move within it.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const [step, at] = [
      { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key],
      chips.findIndex((it) => it === event.target),
    ];
    if (step === undefined) return;
    chips[at + step]?.focus();
    event.preventDefault();
  };
  const chips = words.map(chip);
  return h("div", { class: "words", role: "toolbar", "aria-label": "Words", onkeydown }, chips);
}

/**
 * "You found 24 out of 152 words".
 * @param {import("./replay.js").Game} game
 * @param {number} seat
 */
export function foundSummary({ replay, seats }, seat) {
  return `${seats[seat - 1].name} found ${grouped(foundBy(replay, seat).length)} out of ${counted(replay.words?.length ?? 0, "word")}`;
}

/**
 * What each seat of a finished game found, and all that there was.
 * @param {import("./replay.js").Game} game
 * @param {import("./letters.js").Letters} letters
 */
export function finalLists(game, letters) {
  const { replay, seats } = game;
  const all = replay.words ?? [];
  const section = (
    /** @type {string} */ title,
    /** @type {number} */ points,
    /** @type {HTMLElement} */ list,
  ) =>
    h(
      "section",
      { class: "card" },
      h("h2", {}, title, h("span", { class: "aside" }, counted(points, "point"))),
      list,
    );
  const people = seats.flatMap((seat, at) => (seat.is_person ? foundBy(replay, at + 1) : []));
  const total = all.reduce((sum, word) => sum + word[1], 0);
  return [
    ...seats.map(({ name }, at) => {
      const found = foundBy(replay, at + 1);
      return section(
        `${name} found ${grouped(found.length)}`,
        scoreOf(replay, at + 1),
        wordList(found, letters),
      );
    }),
    section(
      `All ${counted(all.length, "word")}`,
      total,
      wordList(all, letters, new Set(people.map((word) => word[0]))),
    ),
  ];
}
