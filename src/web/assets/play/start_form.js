// The form with which a game is chosen.

import { button, fill, h } from "../common/dom.js";
import { sentence } from "../common/wording.js";
import { call, enter } from "./api.js";
import { Answers } from "./start_answers.js";

const MODES = [
  ["computer", "Against the computer", "You and a bot"],
  ["people", "People at one screen", "Take turns"],
  ["watch", "Watch bots", "See every reason"],
];

export class StartForm {
  details = h("div", { class: "stack" });
  problem = h("p", { class: "warning", role: "alert" });
  start = h("button", { class: "primary large" }, "Start the game");
  isStarting = false;

  /** @param {Api.GameChoices[]} games */
  constructor(games) {
    this.answers = new Answers(games);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.submit();
    };
    const parts = [
      this.cards("mode", "Mode", MODES),
      this.cards(
        "game",
        "Game",
        games.map(({ name, title, about }) => [name, title, about]),
      ),
      this.details,
      this.problem,
      this.start,
    ];
    this.element = h(
      "form",
      { class: "card start-form", onsubmit, oninput: () => this.answers.save() },
      h("h1", {}, "New game"),
      parts,
    );
    this.draw();
  }

  /** @param {"mode" | "game"} name @param {string} legend @param {string[][]} options */
  cards(name, legend, options) {
    const option = (/** @type {string[]} */ [value, title, about]) => {
      const onchange = () => {
        this.answers.choose(name, value);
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

  /** @param {[name: string, field: Api.FormField]} option */
  field([name, { label, placeholder, choices }]) {
    const { fields } = this.answers;
    const oninput = () => (fields[name] = control.value.trim());
    const item = (/** @type {string[]} */ [value, title]) =>
      h("option", { value, selected: fields[name] === value }, title);
    const control =
      choices.length > 0
        ? h("select", { name, oninput }, choices.map(item))
        : h("input", { name, placeholder, value: fields[name], autocomplete: "off", oninput });
    return h("label", {}, label, control);
  }

  draw() {
    const { form, seats, canAddSeat } = this.answers;
    this.answers.save();
    const add = () => {
      this.answers.addSeat();
      this.draw();
      [...this.details.querySelectorAll("select")].at(-1)?.focus();
    };
    fill(this.problem);
    fill(
      this.details,
      h(
        "div",
        { class: "fields" },
        form.fields.map((option) => this.field(option)),
      ),
      h(
        "fieldset",
        { class: "stack" },
        h("legend", {}, "Seats, in turn order"),
        seats.map((_, at) => this.seat(at)),
        canAddSeat && button("Add a seat", add, { class: "quiet add" }),
      ),
    );
  }

  /** @param {number} at */
  seat(at) {
    const { answers } = this;
    const offered = answers.form.players;
    const [seat, chosen] = [answers.seats[at], answers.player(at)];
    const groups = [...new Set(offered.map((choice) => choice.group))].map((label) =>
      h(
        "optgroup",
        { label },
        offered
          .filter((it) => it.group === label)
          .map(({ id, title }) => h("option", { value: id, selected: id === chosen }, title)),
      ),
    );
    const about = h("span", { class: "about muted small" });
    const describe = () => {
      about.textContent = sentence(
        offered.find((choice) => choice.id === player.value)?.about ?? "",
      );
    };
    const choose = () => {
      seat.players[answers.mode] = player.value;
      describe();
    };
    const player = h("select", { "aria-label": `Seat ${at + 1}`, oninput: choose }, groups);
    describe();
    const oninput = () => (seat.piece = piece.value.trim());
    const piece = h("input", {
      class: `piece-field seat-${at + 1}`,
      "aria-label": `Piece of seat ${at + 1}`,
      value: seat.piece,
      required: true,
      oninput,
    });
    const remove = () => {
      answers.removeSeat(at);
      this.draw();
    };
    const removal =
      answers.canRemoveSeat &&
      button("Remove", remove, { class: "quiet", "aria-label": `Remove seat ${at + 1}` });
    return h("div", { class: "seat-row" }, answers.form.pieces && piece, player, removal, about);
  }

  async submit() {
    if (this.isStarting) return;
    this.isStarting = true;
    try {
      enter(await call("POST", "games", this.answers.request()), "assign");
    } catch (error) {
      this.isStarting = false;
      fill(this.problem, error instanceof Error && error.message);
      this.start.scrollIntoView({ block: "nearest" });
    }
  }
}
