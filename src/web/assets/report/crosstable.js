// How each entrant fared against each other, with the names kept in view.

import { card, fill, h } from "../common/dom.js";
import { amendAddress, botLink } from "./addresses.js";
import { report, title } from "./data.js";
import { SHADES, heatMap, meeting, shade } from "./heat_map.js";

/** The most rows and columns at a time, since each cell is an element. */
const BLOCK = 50;

/** The indices in a block of a list. @param {number} length @param {number} block */
function span(length, block) {
  return [...Array(length).keys()].slice(block * BLOCK, (block + 1) * BLOCK);
}

/** @param {number} row @param {number} column */
function cell(row, column) {
  const met = meeting(row, column);
  if (!met) return h("td");
  const { href, text, results } = met;
  const [games, ahead, behind] = results;
  const figures = [ahead, games - ahead - behind, behind].join("–");
  const link = h("a", { href, title: text, "aria-label": text }, figures);
  return h("td", { class: `shade-${shade(results)}` }, link);
}

/** @param {number} entrant @param {"row" | "col"} scope */
function head(entrant, scope) {
  const rank = report.rows.find((row) => row.entrant === entrant)?.rank;
  const label = h("div", {}, rank && h("span", { class: "number" }, rank), botLink(entrant));
  return h("th", { scope, title: title(entrant) }, label);
}

/** @param {number[]} others @param {number[]} blocks Of the rows, and of the columns. */
function blockTable(others, [down, across]) {
  const columns = span(others.length, across);
  const lines = span(report.rows.length, down).map((row) =>
    h(
      "tr",
      {},
      head(report.rows[row].entrant, "row"),
      columns.map((column) => cell(row, column)),
    ),
  );
  const heads = columns.map((column) => head(others[column], "col"));
  return h(
    "table",
    { class: "cross", "aria-label": "Crosstable" },
    h("thead", {}, h("tr", {}, h("th", {}, "Player"), heads)),
    h("tbody", {}, lines),
  );
}

/** @param {string} label @param {number} length @param {string | undefined} chosen */
function blockPicker(label, length, chosen) {
  const options = Array.from({ length: Math.ceil(length / BLOCK) }, (_, value) => {
    const text = `${label} ${value * BLOCK + 1} to ${Math.min(length, (value + 1) * BLOCK)}`;
    return h("option", { value, selected: String(value) === chosen }, text);
  });
  return h("select", { "aria-label": label, hidden: options.length < 2 }, options);
}

/** @param {string[]} parts Of the address: the blocks of the rows and of the columns. */
export function crosstable(parts) {
  const others = report.columns ?? [];
  const pickers = [
    blockPicker("Rows", report.rows.length, parts[0]),
    blockPicker("Columns", others.length, parts[1]),
  ];
  const blocks = () => pickers.map((picker) => Number(picker.value));
  const box = h("div", { class: "scroller cross-box" }, blockTable(others, blocks()));
  const onchange = () => {
    amendAddress(`#/crosstable/${blocks().join("/")}`);
    fill(box, blockTable(others, blocks())).scrollTo(0, 0);
  };
  const goTo = (/** @type {number[]} */ ...square) => {
    pickers.forEach((picker, at) => (picker.value = String(Math.floor(square[at] / BLOCK))));
    onchange();
    const [row, column] = square.map((index) => index % BLOCK);
    const found = box.querySelectorAll("tbody tr")[row].children[column + 1];
    found.classList.add("found");
    found.scrollIntoView({ block: "center", inline: "end" });
  };
  const legend = h(
    "p",
    { class: "legend muted small" },
    "behind",
    SHADES.map((at) => h("i", { class: `shade-${at}` })),
    "ahead",
  );
  const note =
    "In 2–1–0, the row's player came ahead in 2 games, tied 1 and came behind in 0. Click a cell to see its games.";
  return card(
    "Crosstable",
    h("p", { class: "muted small" }, note),
    legend,
    pickers.some((picker) => !picker.hidden) && h("div", { class: "filters", onchange }, pickers),
    box,
    others.length > BLOCK / 2 && heatMap(goTo),
  );
}
