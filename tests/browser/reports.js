// Events for the tests of the report and the projector.

import { pathToFileURL } from "node:url";
import { folder, open } from "./support.js";

export const MARKUP = "</script><!--<img src=x>";
export const ROSTER = `[(player: "first.lua", name: "${MARKUP}"), "broken.lua", "minimax", "random", "blocker"]`;
const BOTS = {
  "first.lua": `function move(game) print("${MARKUP}") return game.moves[1] end`,
  "broken.lua": `function move(game)\n  error("my own words")\nend`,
};

/** A folder with `cup.ron`, which has these fields. */
export function event(t, fields, files = {}) {
  return folder(t, { ...BOTS, ...files, "cup.ron": `Match(${fields}, seed: 3)` });
}

/** A roster of random players whose names have 35 characters. */
export function crowd(count) {
  const name = (number) => `Wilhelmina Wolfeschlegelsteinham ${10 + number}`;
  const entry = (_, number) => `(player: "random", name: "${name(number)}")`;
  return `roster: [${Array.from({ length: count }, entry).join(", ")}]`;
}

/** Plays what `cup.ron` lacks, and writes its report. */
export function writeReport(here, flags = "") {
  here.ttt("run cup.ron");
  here.ttt(`report results/cup.db -o report.html ${flags}`.trim());
  return pathToFileURL(here.path("report.html")).href;
}

export function openReport(t, here, flags = "", options = {}) {
  return open(t, writeReport(here, flags), options);
}

export function link(page, name) {
  return page.getByRole("link", { name, exact: true }).first();
}

export function follow(page, name) {
  return link(page, name).click();
}
