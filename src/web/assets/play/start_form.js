// The form with which a game is chosen.

import { button, fill, h } from "../common/dom.js";
import { preference } from "../common/frame.js";
import { sentence } from "../common/wording.js";
import { call, enter } from "./api.js";

const MODES = [
  ["computer", "Against the computer", "You and a bot"],
  ["people", "People at one screen", "Take turns"],
  ["watch", "Watch bots", "See every reason"],
];
const GAMES = [
  ["grid", "Grid", "Tic-tac-toe on any board"],
  ["ultimate", "Ultimate", "Nine boards in one"],
  ["words", "Words", "Beat the clock"],
];
/** Who takes the first seat in each mode, and who the others. @type {Record<string, string[]>} */
const SEATED = {
  computer: ["human", "difficulty/Adaptive"],
  people: ["human", "human"],
  watch: ["strategist", "random"],
};
/** The fewest and the most seats for which the form has room. @type {Record<string, number[]>} */
const SEATS = { grid: [2, 8], ultimate: [2, 2], words: [1, 8] };
const PIECES = ["X", "O", "@", "#", "$", "%", "&", "+"];

/** Each game's fields: name, label and what an empty one means. @type {Record<string, string[][]>} */
const FIELDS = {
  grid: [
    ["size", "Size", "3, or 7x6"],
    ["in_a_row", "In a row", "The shorter side"],
  ],
  ultimate: [],
  words: [
    ["size", "Size", "4"],
    ["seconds", "Seconds", "120"],
  ],
};

/** @typedef {{ mode: string, game: string, fields: Record<string, string>, seats: string[], pieces: string[] }} Answers */

export class StartForm {
  details = h("div", { class: "stack" });
  problem = h("p", { class: "warning", role: "alert" });
  /** @type {Answers} */
  answers = {
    mode: "computer",
    game: "grid",
    fields: {},
    seats: [...SEATED.computer],
    pieces: [...PIECES],
    ...JSON.parse(preference("form") ?? "{}"),
  };

  /** @param {import("./api.js").Choice[]} choices */
  constructor(choices) {
    this.choices = choices;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.submit();
    };
    const start = h("button", { class: "primary large" }, "Start the game");
    const parts = [
      this.cards("mode", "Mode", MODES),
      this.cards("game", "Game", GAMES),
      this.details,
      this.problem,
      start,
    ];
    this.element = h(
      "form",
      { class: "card start-form", onsubmit },
      h("h1", {}, "New game"),
      parts,
    );
    this.draw();
  }

  /** @param {"mode" | "game"} name @param {string} legend @param {string[][]} options */
  cards(name, legend, options) {
    const option = (/** @type {string[]} */ [value, title, about]) => {
      const onchange = () => {
        const { answers } = this;
        answers[name] = value;
        answers.seats = [...SEATED[answers.mode]];
        if (name === "game") answers.fields = {};
        this.draw();
      };
      const radio = h("input", {
        type: "radio",
        name,
        value,
        checked: this.answers[name] === value,
        onchange,
      });
      return h("label", { class: "option" }, radio, h("b", {}, title), h("span", {}, about));
    };
    return h(
      "fieldset",
      {},
      h("legend", {}, legend),
      h("div", { class: "options" }, options.map(option)),
    );
  }

  draw() {
    const { game, fields, seats, mode } = this.answers;
    const note = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      (fields[target.name] = target.value.trim());
    const field = (/** @type {string[]} */ [name, label, placeholder]) =>
      h(
        "label",
        {},
        label,
        h("input", { name, placeholder, value: fields[name], autocomplete: "off", oninput: note }),
      );
    const tiebreaks = [
      ["draw", "A draw"],
      ["most_boards", "Most boards wins"],
    ].map(([value, title]) => h("option", { value, selected: fields.tiebreak === value }, title));
    const tiebreak =
      game === "ultimate" &&
      h(
        "label",
        {},
        "If there is no line",
        h("select", { name: "tiebreak", oninput: note }, tiebreaks),
      );
    const add = () => {
      seats.push(SEATED[mode][1]);
      this.draw();
      [...this.details.querySelectorAll("select")].at(-1)?.focus();
    };
    fill(this.problem);
    fill(
      this.details,
      h("div", { class: "fields" }, FIELDS[game].map(field), tiebreak),
      h(
        "fieldset",
        { class: "stack" },
        h("legend", {}, "Seats, in turn order"),
        seats.map((_, at) => this.seat(at)),
        seats.length < SEATS[game][1] && button("Add a seat", add, { class: "quiet add" }),
      ),
    );
  }

  /** @param {number} at */
  seat(at) {
    const { game, seats, pieces } = this.answers;
    const offered = this.choices.filter((choice) => choice.games.includes(game));
    const groups = [...new Set(offered.map((choice) => choice.group))].map((label) =>
      h(
        "optgroup",
        { label },
        offered
          .filter((it) => it.group === label)
          .map(({ id, title }) => h("option", { value: id, selected: id === seats[at] }, title)),
      ),
    );
    const about = h("span", { class: "about muted small" });
    const note = () => {
      seats[at] = player.value;
      about.textContent = sentence(
        offered.find((choice) => choice.id === player.value)?.about ?? "",
      );
    };
    const player = h("select", { "aria-label": `Seat ${at + 1}`, onchange: note }, groups);
    note();
    const oninput = () => (pieces[at] = piece.value.trim());
    const piece = h("input", {
      class: `piece-field seat-${at + 1}`,
      "aria-label": `Piece of seat ${at + 1}`,
      value: pieces[at],
      required: true,
      oninput,
    });
    const remove = () => {
      seats.splice(at, 1);
      this.draw();
    };
    const removal =
      seats.length > SEATS[game][0] &&
      button("Remove", remove, { class: "quiet", "aria-label": `Remove seat ${at + 1}` });
    return h("div", { class: "seat-row" }, game !== "words" && piece, player, removal, about);
  }

  async submit() {
    const { game, fields, seats, pieces } = this.answers;
    const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
    const chosen = {
      game,
      seats,
      ...given,
      ...(game !== "words" && { pieces: pieces.slice(0, seats.length).join(",") }),
    };
    try {
      const view = await call("POST", "games", { chosen });
      preference("form", JSON.stringify(this.answers));
      enter(view, "assign");
    } catch (error) {
      fill(this.problem, error instanceof Error && error.message);
    }
  }
}
