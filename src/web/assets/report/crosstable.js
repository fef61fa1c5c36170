// How each entrant fared against each other, as a heat map.

import { card, h, set, svg } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { botLink, report, title } from "./data.js";

/** @typedef {NonNullable<import("./data.js").Report["crosstable"]>} Crosstable */

/** More columns than these are drawn as a picture, with no figures. */
const MOST_COLUMNS = 24;
const SHADES = [0, 1, 2, 3, 4];

/** From 0, always behind, to 4, always ahead. @param {import("./data.js").Encounter} encounter */
function shade([games, ahead, behind]) {
  const lead = (ahead - behind) / games;
  return 2 + Math.sign(lead) * Math.ceil(Math.abs(lead) / 0.6);
}

/** @param {Crosstable} crosstable @param {number} row @param {number} column */
function meeting({ cells, columns }, row, column) {
  const [one, other, encounter] = [report.rows[row].entrant, columns[column], cells[row][column]];
  if (!encounter) return null;
  const [games, ahead, behind] = encounter;
  const text = `${title(one)} against ${title(other)}: ${grouped(ahead)} ahead, ${grouped(games - ahead - behind)} level, ${grouped(behind)} behind`;
  return { encounter, text, href: `#/games/${one}/${other}` };
}

/** @param {Crosstable} crosstable */
function asTable(crosstable) {
  const place = (/** @type {number} */ entrant) =>
    report.rows.findIndex((row) => row.entrant === entrant) + 1;
  const heads = crosstable.columns.map((it) =>
    h("th", { scope: "col", title: title(it), "aria-label": title(it) }, place(it) || title(it)),
  );
  const lines = report.rows.map(({ entrant }, row) => {
    const cells = crosstable.columns.map((_, column) => {
      const met = meeting(crosstable, row, column);
      if (!met) return h("td");
      const link = h(
        "a",
        { href: met.href, title: met.text, "aria-label": met.text },
        `${met.encounter[1]}–${met.encounter[2]}`,
      );
      return h("td", { class: `shade-${shade(met.encounter)}` }, link);
    });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", { class: "number" }, row + 1), botLink(entrant)),
      cells,
    );
  });
  return h(
    "div",
    { class: "scroller" },
    h(
      "table",
      { class: "cross", "aria-label": "Crosstable" },
      h("thead", {}, h("tr", {}, h("th", {}, "Player"), heads)),
      h("tbody", {}, lines),
    ),
  );
}

/** One path for each shade, since an element for each pair would be slow. @param {Crosstable} crosstable */
function asPicture(crosstable) {
  const [width, height] = [crosstable.columns.length, crosstable.cells.length];
  const paths = SHADES.map(() => "");
  crosstable.cells.forEach((line, row) =>
    line.forEach((cell, column) => cell && (paths[shade(cell)] += `M${column} ${row}h1v1h-1z`)),
  );
  const idle =
    "Rows and columns run from the first in the standings to the last. Point at a square to read it.";
  const caption = h("p", { class: "caption" }, idle);
  const label = "Heat map. The page of each bot lists its results against every opponent.";
  const picture = svg(
    "svg",
    { class: "heat", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    paths.map((d, at) => svg("path", { class: `shade-${at}`, d })),
  );
  const under = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      picture.getScreenCTM()?.inverse(),
    );
    return x >= 0 && x < width && y >= 0 && y < height
      ? meeting(crosstable, Math.floor(y), Math.floor(x))
      : null;
  };
  const onclick = (/** @type {MouseEvent} */ event) =>
    (location.hash = under(event)?.href ?? location.hash);
  set(picture, {
    onclick,
    onpointermove: (event) => (caption.textContent = under(event)?.text ?? idle),
  });
  return [caption, picture];
}

/** @param {Crosstable} crosstable */
export function heatMap(crosstable) {
  const isSmall = crosstable.columns.length <= MOST_COLUMNS;
  const legend = h(
    "p",
    { class: "legend muted small" },
    "The row's player is behind",
    SHADES.map((at) => h("i", { class: `shade-${at}` })),
    "ahead",
  );
  const note =
    isSmall &&
    h(
      "p",
      { class: "muted small" },
      "A cell holds the games in which the row's player came ahead, then those in which it came behind. It leads to those games.",
    );
  return card("Crosstable", legend, isSmall ? asTable(crosstable) : asPicture(crosstable), note);
}
