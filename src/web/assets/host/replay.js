// Shows a finished game, and lists those of a version.

import { Playback } from "../board/playback.js";
import { h, table } from "../common/dom.js";
import { counted, listed } from "../common/wording.js";
import { call } from "../play/api.js";

/** @param {Api.WatchedGame} game @param {AbortSignal} leaving */
export function playback(game, leaving) {
  const shown = new Playback(game, leaving);
  const { opening } = game.replay;
  const costs = game.seats.flatMap(({ name, budget_share: share }) =>
    share === null
      ? []
      : `${name} used ${share < 0.01 ? "under 1%" : `up to ${Math.round(100 * share)}%`} of its steps.`,
  );
  const start = opening
    ? [`It began with ${counted(opening.length, "random move")}: ${opening.join(" ")}.`]
    : [];
  shown.side.append(h("p", { class: "muted small" }, [...start, ...costs].join(" ")));
  shown.element.classList.add("replay");
  return shown;
}

/** @param {number} id @param {AbortSignal} leaving */
export async function replayPage(id, leaving) {
  /** @type {Api.WatchedGame} */
  const game = await call("GET", `replays/${id}`);
  const shown = playback(game, leaving);
  return {
    title: game.seats.map((seat) => seat.name).join(" – "),
    element: shown.element,
    onshown: () => shown.show(Infinity),
  };
}

/** @param {Api.GameList} list */
export function gameTable({ games }) {
  if (games.length === 0) return h("p", { class: "muted" }, "There are no games to show.");
  const rows = games.map(({ id, seat, opponents, result }) => [
    h(
      "a",
      { href: `#/replay/${id}`, class: ["Lost", "Forfeited"].includes(result) && "bad" },
      result,
    ),
    listed(opponents),
    seat,
  ]);
  const whole = table(
    "Games",
    [
      ["Result", ""],
      ["Against", "text"],
      ["Seat", "figure"],
    ],
    rows,
  );
  whole.classList.add("long");
  return whole;
}
