// The report of a run, from a file or from `ttt serve`.

import { card, h } from "../common/dom.js";
import { runPages } from "../common/frame.js";
import { botAddress, entrantAt, gameAt } from "./addresses.js";
import { botPage } from "./bot.js";
import { bracket } from "./bracket.js";
import { crosstable } from "./crosstable.js";
import { report, title } from "./data.js";
import { gamesPage } from "./games.js";
import { Presentation } from "./present.js";
import { replayPage } from "./replay.js";
import { standings } from "./standings.js";
import { remembered } from "./visits.js";

/** @typedef {import("../common/frame.js").Page} Page */

/** Says whom a page is for, unless it is for anyone. */
function privacy() {
  const { is_private, owner } = report;
  const text =
    owner === null
      ? "Private: do not publish this page. It has ids, prints, error text and the seed."
      : `Private: this page is for ${title(owner)}. It has that bot's games, prints and errors.`;
  return (is_private || owner !== null) && h("p", { class: "privacy" }, text);
}

function warnings() {
  return report.warnings.map((text) => h("p", { class: "warning" }, text));
}

/** Puts a view under its heading, and under what every reader must know. @param {Page} page @param {HTMLElement} heading */
function framed(page, heading) {
  return {
    ...page,
    element: h("div", { class: "stack report" }, privacy(), heading, warnings(), page.element),
  };
}

/** A view of the whole run. @param {string} name @param {HTMLElement} element */
function runPage(name, element) {
  const heading = h(
    "header",
    {},
    h("h1", {}, report.title),
    h("p", { class: "muted" }, report.facts.join(" · ")),
  );
  return framed({ title: `${name} · ${report.title}`, element }, heading);
}

/** Where Escape leads from a presentation. It shows no result, since the projector is still on. */
function pausePage() {
  const links = [
    h(
      "a",
      { class: "button primary", href: `#/present/${presentation?.at ?? 0}` },
      "Continue presenting",
    ),
    h("a", { class: "button", href: "#/standings" }, "Show all results"),
  ];
  return {
    title: report.title,
    element: h(
      "div",
      { class: "card notice" },
      h("h1", {}, report.title),
      h("div", { class: "buttons" }, links),
    ),
  };
}

/** @type {Presentation | undefined} */
let presentation;
const isKnockout = report.bracket.length > 0;
const hasCrosstable = report.columns !== null && report.owner === null;
const home = report.owner === null ? "#/standings" : botAddress(report.owner);
/** @type {[string, string][]} */
const links = report.owner === null ? [] : [["Your bot", home]];
links.push(["Standings", "#/standings"]);
if (isKnockout) links.push(["Bracket", "#/bracket"]);
else if (hasCrosstable) links.push(["Crosstable", "#/crosstable"]);
links.push(["Games", "#/games"]);
if (!report.selection && report.owner === null) links.push(["Present", "#/present"]);

/** A view that only changes when its reader acts. @param {string} view @param {string[]} rest */
function stillPage(view, rest) {
  if (view === "standings") return runPage("Standings", standings());
  if (view === "games") return runPage("Games", gamesPage(rest));
  if (view === "bracket" && isKnockout) return runPage("Bracket", card("Bracket", bracket()));
  if (view === "crosstable" && hasCrosstable) return runPage("Crosstable", crosstable(rest));
  if (view !== "bot") throw new Error("That address was not found in this report.");
  const { heading, ...page } = botPage(entrantAt(rest[0]), rest[1]);
  return framed(page, heading);
}

runPages(home, links, async (parts, leaving) => {
  const [view, ...rest] = parts[0] ? parts : home.split("/").slice(1);
  if (view === "game") return replayPage(gameAt(rest[0]), [privacy(), ...warnings()], leaving);
  if (view === "paused") return pausePage();
  if (view !== "present") return remembered(() => stillPage(view, rest), leaving);
  presentation = new Presentation(leaving);
  return {
    title: report.title,
    element: presentation.element,
    onshown: () => presentation?.go(Math.trunc(Number(rest[0])) || 0),
  };
});
