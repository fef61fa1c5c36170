// The list of games, and its filters.

import { button, card, fill, h, table } from "../common/dom.js";
import { counted, listed } from "../common/wording.js";
import { amendAddress, entrantAt, gameAddress } from "./addresses.js";
import { roundName } from "./bracket.js";
import { alphabetical, report, title } from "./data.js";

/** @typedef {import("./data.js").Entry} Entry */

const PAGE = 100;

/** @param {Entry} game */
function leaders({ seats, places }) {
  return seats.filter((_, at) => places[at] === 1);
}

/**
 * Whether a game had a result for the seat at this index, by the name of the filter.
 * @type {Record<string, (game: Entry, at: number) => boolean>}
 */
const RESULTS = {
  wins: (game, at) => game.places[at] === 1 && leaders(game).length === 1,
  draws: (game, at) => game.places[at] === 1 && leaders(game).length > 1,
  losses: (game, at) => game.places[at] > 1,
  forfeits: (game, at) => game.forfeits?.includes(at + 1) ?? false,
};

/** @param {Entry} game */
function describe(game) {
  const [first, forfeited] = [leaders(game), game.forfeits?.map((seat) => game.seats[seat - 1])];
  return [
    first.length === 1 ? `${title(first[0])} wins` : first.length ? "Draw" : "Nobody wins",
    forfeited && h("span", { class: "tag" }, `${listed(forfeited.map(title))} forfeited`),
  ];
}

/** @param {number} number */
function row(number) {
  const game = report.games[number];
  return [
    h("a", { href: gameAddress(number) }, game.seats.map(title).join(" – ")),
    describe(game),
    [game.round !== undefined && `${roundName(game.round)} `, game.id && h("code", {}, game.id)],
  ];
}

/**
 * A list of games, a page at a time.
 * @param {{ player?: number, opponent?: number, result: string }} filter With no player, the
 * result may be anyone's.
 */
function gameList({ player, opponent, result }) {
  // Every decided game is somebody's win and somebody's loss.
  if (player === undefined && opponent === undefined && ["wins", "losses"].includes(result))
    return h("p", {}, `Choose a player to see its ${result}.`);
  const isWanted = (/** @type {Entry} */ game) =>
    (opponent === undefined || game.seats.includes(opponent)) &&
    game.seats.some(
      (entrant, at) =>
        (player === undefined ? entrant !== opponent : entrant === player) &&
        (!result || RESULTS[result](game, at)),
    );
  const numbers = [...report.games.keys()].filter((number) => isWanted(report.games[number]));
  const scope = report.owner !== null && `This page has only the games of ${title(report.owner)}. `;
  const hasDetail = report.games.some((game) => game.id || game.round !== undefined);
  /** @type {[string, string][]} */
  const columns = [
    ["Players, in seat order", "text half"],
    ["Result", "text half"],
    [hasDetail ? "Game" : "", "figure minor muted small"],
  ];
  const element = h("div", { class: "stack" });
  const show = (/** @type {number} */ count) => {
    const more = () => {
      show(2 * count);
      element.querySelectorAll("a")[count].focus({ preventScroll: true });
    };
    fill(
      element,
      h(
        "p",
        { class: "muted small" },
        `${counted(numbers.length, "replay")}. `,
        scope,
        report.selection,
      ),
      numbers.length > 0 && table("Games", columns, numbers.slice(0, count).map(row)),
      count < numbers.length && button("Show more", more),
    );
  };
  show(PAGE);
  return element;
}

/** @param {string} label @param {string[][]} choices Values and names. @param {string} chosen */
function picker(label, choices, chosen) {
  const options = [["", `Any ${label.toLowerCase()}`], ...choices].map(([value, name]) =>
    h("option", { value, selected: value === chosen }, name),
  );
  return h("select", { "aria-label": label }, options);
}

/** @param {string} chosen */
function resultPicker(chosen) {
  const choices = Object.keys(RESULTS).map((name) => [name, `Only ${name}`]);
  return picker("Result", choices, chosen);
}

/**
 * A list that follows its pickers, whose values go into the address after `start`.
 * @param {string} start
 * @param {HTMLSelectElement[]} pickers
 * @param {(values: string[]) => HTMLElement} list
 */
function filtered(start, pickers, list) {
  const values = () => pickers.map((it) => it.value);
  const box = h("div", {}, list(values()));
  const onchange = () => {
    amendAddress([start, ...values()].join("/"));
    fill(box, list(values()));
  };
  return card("Games", h("div", { class: "filters", onchange }, pickers), box);
}

/** The games of one entrant. @param {number} player @param {string} start Its page's address. */
export function ownGames(player, start, chosen = "") {
  return filtered(start, [resultPicker(chosen)], ([result]) => gameList({ player, result }));
}

/** @param {string[]} parts Of the address: a player, an opponent and a result, or empty. */
export function gamesPage([player = "", opponent = "", result = ""]) {
  const entrant = (/** @type {string} */ address) => (address ? entrantAt(address) : undefined);
  // A picker would take an unknown address for "any".
  [player, opponent].forEach(entrant);
  const choices = alphabetical().map((it) => [report.entrants[it].address, title(it)]);
  const pickers = [
    picker("Player", choices, player),
    picker("Opponent", choices, opponent),
    resultPicker(result),
  ];
  return filtered("#/games", pickers, ([player, opponent, result]) =>
    gameList({ player: entrant(player), opponent: entrant(opponent), result }),
  );
}
