// The addresses of bots and games. They name the same one in a later report, or none.

import { h } from "../common/dom.js";
import { report, title } from "./data.js";

/** @param {{ address: string }[]} list @param {string | undefined} address @param {string} noun */
function find(list, address, noun) {
  const found = list.findIndex((it) => it.address === address);
  if (found < 0) throw new Error(`That ${noun} was not found in this report.`);
  return found;
}

/** @param {string | undefined} address */
export function entrantAt(address) {
  return find(report.entrants, address, "bot");
}

/** @param {string | undefined} address */
export function gameAt(address) {
  return find(report.games, address, "game");
}

/** @param {number} entrant */
export function botAddress(entrant) {
  return `#/bot/${report.entrants[entrant].address}`;
}

/** @param {number} game */
export function gameAddress(game) {
  return `#/game/${report.games[game].address}`;
}

/** The list of the games between two entrants. @param {number[]} entrants */
export function gamesAddress(entrants) {
  return `#/games/${entrants.map((it) => report.entrants[it].address).join("/")}`;
}

/** @param {number} entrant */
export function botLink(entrant) {
  return h("a", { href: botAddress(entrant) }, title(entrant));
}

/** Keeps a view's choices in its address, with no new step for Back. @param {string} address */
export function amendAddress(address) {
  history.replaceState(history.state, "", address.replace(/\/+$/, ""));
}
