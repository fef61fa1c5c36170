// Every meeting of a field as a shade, and a large field's as one picture.

import { h, set, svg } from "../common/dom.js";
import { grouped } from "../common/wording.js";
import { gamesAddress } from "./addresses.js";
import { report, title } from "./data.js";

export const SHADES = [0, 1, 2, 3, 4];

/** From 0, always behind, to 4, always ahead. @param {import("./data.js").HeadToHead} results */
export function shade([games, ahead, behind]) {
  const lead = (ahead - behind) / games;
  return 2 + Math.sign(lead) * Math.ceil(Math.abs(lead) / 0.6);
}

/** A cell of the crosstable, if its two have met. @param {number} row @param {number} column */
export function meeting(row, column) {
  const { entrant, against } = report.rows[row];
  const [other, results] = [report.columns?.[column] ?? 0, against?.[column]];
  if (!results) return null;
  const [games, ahead, behind] = results;
  const text = `${title(entrant)} against ${title(other)}: ${grouped(ahead)} ahead, ${grouped(games - ahead - behind)} tied, ${grouped(behind)} behind`;
  return { results, text, href: gamesAddress([entrant, other]) };
}

/**
 * One path for each shade, since an element for each pair would be slow.
 * @param {(row: number, column: number) => void} onpick
 */
export function heatMap(onpick) {
  const [width, height] = [report.columns?.length ?? 0, report.rows.length];
  const paths = SHADES.map(() => "");
  report.rows.forEach(({ against }, row) =>
    against?.forEach((cell, column) => cell && (paths[shade(cell)] += `M${column} ${row}h1v1h-1z`)),
  );
  const idle =
    "The whole field, the best at the top left. Choose a square to find it in the table.";
  const caption = h("p", { class: "caption muted small" }, idle);
  const picture = svg(
    "svg",
    {
      class: "heat",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "The crosstable as a heat map",
    },
    paths.map((d, at) => svg("path", { class: `shade-${at}`, d })),
  );
  /** @param {MouseEvent} event @returns {[row: number, column: number] | null} */
  const under = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      picture.getScreenCTM()?.inverse(),
    );
    return x >= 0 && x < width && y >= 0 && y < height ? [Math.floor(y), Math.floor(x)] : null;
  };
  set(picture, {
    onclick: (event) => {
      const square = under(event);
      if (square) onpick(...square);
    },
    onpointermove: (event) => {
      const square = under(event);
      caption.textContent = (square && meeting(...square)?.text) ?? idle;
    },
  });
  return [picture, caption];
}
