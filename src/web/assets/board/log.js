// The list of moves, with each one's reason, steps, prints and failure.

import { h } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { STOP, describeMove } from "./replay.js";
import { badge } from "./pieces.js";

/** What each kind of forfeit means. @type {Record<string, string>} */
const REASONS = {
  load: "It failed before its first move.",
  illegal: "Its answer was not a legal move.",
  error: "It raised an error.",
  steps: "It spent its budget of steps.",
  memory: "It went over its memory limit.",
  clock: "The watchdog stopped it. This may not happen again.",
  crash: "The process that ran it died. This may not happen again.",
};

/** @param {Api.Failure} failure */
export function failureBox({ reason, message, advice, line, source }) {
  return h(
    "div",
    { class: "failure" },
    h("p", { class: "message" }, message ?? `${REASONS[reason]}${line ? ` Line ${line}.` : ""}`),
    source !== null && h("pre", {}, h("span", { class: "muted" }, `${line} │ `), source),
    advice && h("p", {}, advice),
  );
}

export class Log {
  /** @param {(count: number) => void} [onpick] Called with the number of moves up to a chosen one. */
  constructor(onpick) {
    this.onpick = onpick;
    this.list = h("ol");
    this.tail = h("div");
    this.scroller = h(
      "div",
      { class: "log", tabindex: 0, role: "group", "aria-label": "Moves" },
      this.list,
      this.tail,
    );
    this.element = h("section", { class: "card moves" }, h("h2", {}, "Moves"), this.scroller);
    /** What each line shows, so that only new lines are drawn. @type {string[]} */
    this.drawn = [];
  }

  /**
   * @param {import("./replay.js").Game} game
   * @param {number} current How many moves the board shows.
   * @param {number} [explained] A seat whose failure is shown elsewhere.
   */
  show(game, current, explained) {
    const { moves, opening = [], prints } = game.replay;
    const keys = moves.map((played) => `${played.seat} ${played.move}`);
    const differs = this.drawn.findIndex((key, at) => key !== keys[at]);
    const kept = differs < 0 ? this.drawn.length : differs;
    while (this.list.children.length > kept) this.list.lastChild?.remove();
    let number = opening.length;
    moves.forEach((played, at) => {
      if (played.move) number += 1;
      if (at < kept) return;
      const line = this.line(game, played, number, at + 1);
      if (played.failure && played.seat !== explained) line.append(failureBox(played.failure));
      this.list.append(line);
    });
    this.drawn = keys;
    const idle =
      opening.length > 0 ? `The random opening is ${opening.join(" ")}.` : "No move yet.";
    this.tail.replaceChildren(
      ...this.prints(game, prints),
      ...(moves.length > 0 ? [] : [h("p", { class: "muted" }, idle)]),
    );

    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.list.children[current - 1];
    if (!(line instanceof HTMLElement)) return;
    line.ariaCurrent = "step";
    this.scroller.scrollTop =
      line.offsetTop - Math.max(0, this.scroller.clientHeight - line.offsetHeight) / 2;
  }

  /** @param {import("./replay.js").Game} game @param {Api.Move} played @param {number} number @param {number} count */
  line(game, played, number, count) {
    const isMove = played.move !== undefined && played.move !== STOP;
    const remarks = [played.reason, played.steps && counted(played.steps, "step")]
      .filter(Boolean)
      .join(" · ");
    return h(
      "li",
      { class: this.onpick && "pickable", onclick: () => this.onpick?.(count) },
      this.prints(game, played.prints),
      h(
        "div",
        { class: "step" },
        h("span", { class: "number" }, played.move && number),
        badge(game.seats, played.seat),
        h("b", {}, isMove ? played.move : describeMove(game, played)),
        h("span", { class: "muted" }, remarks),
      ),
      played.missed_result &&
        h(
          "p",
          { class: "blunder-note" },
          played.missed_result === "win"
            ? "This move missed a forced win."
            : "This move lost the game.",
        ),
    );
  }

  /** @param {import("./replay.js").Game} game @param {Api.Print[]} prints */
  prints(game, prints = []) {
    return prints.map(({ seat, text }) =>
      h(
        "pre",
        { class: `print seat-${seat}`, "data-by": `${game.seats[seat - 1].name} printed` },
        text.trimEnd(),
      ),
    );
  }
}
