// Runs a test game or a profile of the draft, and shows what came of it.

import { button, card, fill, h, table } from "../common/dom.js";
import { preference } from "../common/frame.js";
import { grouped, sentence } from "../common/wording.js";
import { call } from "../play/api.js";
import { course } from "./course.js";
import { playback } from "./replay.js";
import { action, pause } from "./updates.js";
import { problemBox } from "./verdict.js";

export class TestPanel {
  opponent = h(
    "select",
    { onchange: () => preference("opponent", this.opponent.value) },
    h("option", { value: "" }, "Random moves"),
  );
  seat = h(
    "select",
    {},
    Array.from({ length: course.seats }, (_, at) => h("option", {}, at + 1)),
  );
  choices = h(
    "div",
    { class: "inputs" },
    h("label", { class: "wide" }, h("span", {}, "Test against"), this.opponent),
    h("label", {}, h("span", {}, "Your bot's seat"), this.seat),
  );
  run = action("Run a test game", () =>
    this.test({ opponent: Number(this.opponent.value) || null, seat: this.seatNumber }),
  );
  profile = action("Profile", () => this.test(null), { title: "Shows where its steps go" });

  /**
   * @param {import("./files.js").FileTabs} tabs
   * @param {HTMLElement} result
   * @param {(note: string) => AbortSignal} begin Empties `result`. Its signal ends with what is shown there.
   */
  constructor(tabs, result, begin) {
    this.tabs = tabs;
    this.result = result;
    this.begin = begin;
  }

  get seatNumber() {
    return Number(this.seat.value);
  }

  async listOpponents() {
    /** @type {[Api.LadderView, Api.Versions]} */
    const [ladder, { versions }] = await Promise.all([
      call("GET", "ladder"),
      call("GET", "versions"),
    ]);
    const classmates =
      ladder.visibility === "open" ? ladder.standings.filter((it) => !it.boss && !it.me) : [];
    /** @type {[string, { player: number, name: string }[]][]} */
    const groups = [
      ["Bosses", ladder.standings.filter((it) => it.boss).toReversed()],
      [
        "Your versions",
        versions.toReversed().map((it) => ({ player: it.id, name: `Version ${it.number}` })),
      ],
      ["Classmates", classmates],
    ];
    const option = (/** @type {{ player: number, name: string }} */ { player, name }) =>
      h("option", { value: player, selected: String(player) === preference("opponent") }, name);
    fill(
      this.opponent,
      h("option", { value: "" }, "Random moves"),
      groups.map(
        ([label, players]) => players.length > 0 && h("optgroup", { label }, players.map(option)),
      ),
    );
  }

  /** @param {Api.TestRequest["game"]} game With none, it is a profile. */
  async test(game) {
    const number = await call("POST", "tests", { draft: this.tabs.draft, game }).finally(() =>
      this.listOpponents().catch(() => {}),
    );
    const signal = this.begin(game ? "Playing…" : "Profiling…");
    /** @type {Api.TestView} */
    let view = { kind: "waiting" };
    try {
      for (let wait = 50; view.kind === "waiting"; wait = Math.min(1000, wait * 1.5)) {
        await pause(wait);
        if (signal.aborted) return;
        view = await call("GET", `tests/${number}`);
      }
    } catch (error) {
      if (!signal.aborted) fill(this.result);
      throw error;
    }
    if (signal.aborted) return;
    const problem =
      view.problem && problemBox(view.problem, (file, line) => this.tabs.goTo(file, line));
    this.tabs.mark(view.problem ? [view.problem] : []);
    if (view.kind === "profile") fill(this.result, problem, this.describeProfile(view, number));
    else {
      const shown = playback(view.game, signal);
      fill(this.result, problem, view.problem?.kind !== "load" && shown.element);
      shown.show(Infinity);
    }
    this.result.scrollIntoView({ block: "nearest" });
    this.result.scrollTop = 0;
  }

  /** @param {Extract<Api.TestView, { kind: "profile" }>} profile @param {number} number */
  describeProfile({ summary, functions, lines }, number) {
    /** @param {string} title @param {Api.Cost[]} costs */
    const list = (title, costs) =>
      table(
        `${title}s`,
        [
          [title, "text"],
          ["Steps", "figure"],
          ["Share", "figure"],
        ],
        costs.map(({ name, file, line, steps, share }) => [
          button(name || `${file}:${line}`, () => this.tabs.goTo(file, line), { class: "link" }),
          grouped(steps),
          `${grouped(100 * share)}%`,
        ]),
      );
    const page = h(
      "a",
      { href: `/api/tests/${number}/profile`, target: "_blank" },
      "Open the flame graph and the annotated source",
    );
    return card(
      "Profile",
      h("p", {}, sentence(summary)),
      list("Function", functions),
      list("Line", lines),
      page,
    );
  }
}
