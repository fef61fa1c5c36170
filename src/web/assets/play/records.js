// People's wins, draws and losses, and the notes below a game.

import { card, h, table } from "../common/dom.js";
import { grouped, sentence } from "../common/wording.js";

/** @param {string} text */
export function warningBox(text) {
  return h("p", { class: "warning" }, sentence(text));
}

/** @param {Api.RecordEntry} entry @param {number} seats */
function tally({ player, against, wins, draws, losses }, seats) {
  const figure = (/** @type {number} */ count, /** @type {string} */ label) =>
    h("span", {}, h("b", {}, grouped(count)), ` ${label} `);
  return h(
    "div",
    { class: "tally" },
    h("span", { class: "muted" }, `${player} against ${seats > 2 ? "these opponents" : against} `),
    figure(wins, "won"),
    figure(draws, "drawn"),
    figure(losses, "lost"),
  );
}

/**
 * What to say of a game in which a bot failed before its first move.
 * @param {Api.View} view
 * @param {string} restart The label of the button that starts the game again.
 */
export function uncountedNews({ uncounted, seats }, restart) {
  if (!uncounted) return null;
  const failed = uncounted.failure.reason === "load" ? "to load" : "on its first move";
  return {
    headline: `${seats[uncounted.seat - 1].name} failed ${failed}`,
    detail: `This game does not count. Fix the script, and press ${restart}.`,
  };
}

/**
 * The record of those who play this game, its warnings, and its rules.
 * @param {Api.View} view
 */
export function footnotes(view) {
  const warnings = [...view.warnings];
  if (view.uncounted && view.turn !== null && view.records.length > 0)
    warnings.unshift("A bot failed before its first move, so this game does not count");
  const notes = card("Notes", warnings.map(warningBox));
  notes.id = "notes";
  return [
    ...view.records.map((entry) => tally(entry, view.seats.length)),
    ...(warnings.length > 0 ? [notes] : []),
    h("p", { class: "muted small" }, `${sentence(view.rules)} Seed ${view.seed}.`),
  ];
}

/** @param {Api.RecordEntry[]} lines */
export function recordTable(lines) {
  const rows = lines.map((line) => [
    [
      h("div", {}, `${line.player} against ${line.against}`),
      h("div", { class: "muted small" }, line.game, line.level && ` · now at level ${line.level}`),
    ],
    ...[line.wins, line.draws, line.losses].map(grouped),
  ]);
  return table(
    "Record",
    [
      ["Game", "text"],
      ["Wins", "figure"],
      ["Draws", "figure"],
      ["Losses", "figure"],
    ],
    rows,
  );
}
