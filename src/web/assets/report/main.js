// The report of an event, from a file or from `ttt serve`.

import { card, h } from "../common/dom.js";
import { runPages } from "../common/frame.js";
import { botPage } from "./bot.js";
import { bracket } from "./bracket.js";
import { heatMap } from "./crosstable.js";
import { report } from "./data.js";
import { gamesPage, replayPage } from "./games.js";
import { Presentation } from "./present.js";
import { standings } from "./standings.js";

/** @param {string} title @param {...HTMLElement} content */
function page(title, ...content) {
  const heading = h(
    "header",
    {},
    h("h1", {}, report.title),
    h("p", { class: "muted" }, report.facts.join(" · ")),
  );
  const caveats = report.caveats.map((text) => h("p", { class: "warning" }, text));
  return {
    title: `${title} · ${report.title}`,
    element: h("div", { class: "stack report" }, heading, caveats, content),
  };
}

/** Where Escape leads from a presentation. It shows no result, since the projector is still on. */
function interval() {
  const links = [
    h(
      "a",
      { class: "button primary", href: `#/present/${presentation?.at ?? 0}` },
      "Go on presenting",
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
/** @type {[string, string][]} */
const links = [["Standings", "#/standings"]];
if (isKnockout) links.push(["Bracket", "#/bracket"]);
else if (report.crosstable) links.push(["Crosstable", "#/crosstable"]);
links.push(["Games", "#/games"]);
if (!report.selection) links.push(["Present", "#/present"]);

runPages("#/standings", links, async ([place, ...rest], leaving) => {
  const number = Number(rest[0]) || 0;
  if (place === "bot") return botPage(number);
  if (place === "game") return replayPage(number, leaving);
  if (place === "games") return page("Games", gamesPage(rest));
  if (place === "bracket" && isKnockout) return page("Bracket", card("Bracket", bracket()));
  if (place === "crosstable" && report.crosstable)
    return page("Crosstable", heatMap(report.crosstable));
  if (place === "interval") return interval();
  if (place !== "present") return page("Standings", standings());
  presentation = new Presentation(leaving);
  return {
    title: report.title,
    element: presentation.element,
    onshown: () => presentation?.go(Math.trunc(number)),
  };
});
