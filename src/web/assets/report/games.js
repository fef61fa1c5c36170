// The list of games, and the replay of one.

import { Transport } from "../board/transport.js";
import { button, card, fill, h, table } from "../common/dom.js";
import { counted, listed } from "../common/wording.js";
import { roundName } from "./bracket.js";
import { alphabetical, loadGame, report, title } from "./data.js";

const PAGE = 100;

/** @param {import("./data.js").Entry} game */
function result({ seats, places, forfeits = [] }) {
  const leaders = seats.filter((_, at) => places[at] === 1);
  const verdict = ["Nobody wins", `${title(leaders[0] ?? 0)} wins`][leaders.length] ?? "Draw";
  return [
    verdict,
    forfeits.length > 0 &&
      h(
        "span",
        { class: "tag" },
        `${listed(forfeits.map((seat) => title(seats[seat - 1])))} forfeited`,
      ),
  ];
}

/**
 * The games that pass a test, a page at a time.
 * @param {(game: import("./data.js").Entry) => boolean} isWanted
 */
export function gameList(isWanted) {
  const numbers = [...report.games.keys()].filter((number) => isWanted(report.games[number]));
  const element = h("div", { class: "stack" });
  const row = (/** @type {number} */ number) => {
    const game = report.games[number];
    const link = h("a", { href: `#/game/${number}` }, game.seats.map(title).join(" – "));
    return [
      link,
      result(game),
      [game.round !== undefined && `${roundName(game.round)} `, game.id && h("code", {}, game.id)],
    ];
  };
  const show = (/** @type {number} */ count) => {
    const rows = numbers.slice(0, count).map(row);
    fill(
      element,
      h("p", { class: "muted small" }, `${counted(numbers.length, "replay")}. `, report.selection),
      rows.length > 0 &&
        table(
          "Games",
          [
            ["Players, in seat order", "text"],
            ["Result", "text"],
            ["Game", "figure minor muted small"],
          ],
          rows,
        ),
      count < numbers.length && button("Show more", () => show(2 * count)),
    );
  };
  show(PAGE);
  return element;
}

/** @param {string[]} players Up to two entrants, as the address gives them. */
export function gamesPage(players) {
  const pickers = ["Player", "Opponent"].map((label, at) => {
    const options = alphabetical().map((value) =>
      h("option", { value, selected: String(value) === players[at] }, title(value)),
    );
    return h(
      "select",
      { "aria-label": label },
      h("option", { value: "" }, `Any ${label.toLowerCase()}`),
      options,
    );
  });
  const list = h("div");
  const show = () => {
    const wanted = pickers.map((picker) => picker.value);
    fill(
      list,
      gameList((game) =>
        wanted.every((entrant) => entrant === "" || game.seats.includes(Number(entrant))),
      ),
    );
  };
  const onchange = () => {
    history.replaceState(null, "", `#/games/${pickers.map((picker) => picker.value).join("/")}`);
    show();
  };
  show();
  return card("Games", h("div", { class: "fields", onchange }, pickers), list);
}

/** @param {number} number @param {AbortSignal} leaving */
export async function replayPage(number, leaving) {
  const game = await loadGame(number);
  const { id, seats } = report.games[number];
  const transport = new Transport(game, leaving);
  const blunder = game.film.steps.findIndex((step) => step.threw);
  if (blunder >= 0)
    transport.buttons.append(
      button("Go to the move that threw it", () => transport.seek(blunder + 1)),
    );
  const others = h(
    "a",
    { href: `#/games/${seats.slice(0, 2).join("/")}` },
    "More games of these players",
  );
  transport.side.append(h("p", { class: "muted small" }, id && `Game ${id}. `, others));
  return {
    title: seats.map(title).join(" – "),
    element: transport.element,
    onshown: () => transport.show(Infinity),
  };
}
