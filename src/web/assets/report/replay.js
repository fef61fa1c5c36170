// The replay of one game, with what decided it.

import { Playback } from "../board/playback.js";
import { button, h } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { gamesAddress } from "./addresses.js";
import { loadGame, report, title } from "./data.js";

/** @typedef {Awaited<ReturnType<typeof loadGame>>} ReportedGame */

/** @param {ReportedGame} game */
function describeOpening({ replay: { opening } }) {
  return (
    opening &&
    `The game began with a random opening of ${counted(opening.length, "move")}, which no bot chose: ${opening.join(" ")}.`
  );
}

/** Why a lost game has no marked move. @param {ReportedGame} game */
function describeLoss({ replay, loss, seats, places }) {
  if (!loss) return null;
  if (loss.kind === "many_seats")
    return "No move is marked: the solver handles only two-player games.";
  const { name } = seats[places?.findIndex((place) => place > 1) ?? 0];
  if (loss.kind === "from_the_start")
    return replay.opening
      ? `No move is marked: ${name} was lost from the opening, against best play.`
      : `No move is marked: in that seat ${name} was lost from the start, against best play.`;
  return loss.lost_before
    ? `No move is marked: ${name} was already lost before move ${loss.lost_before}, and the earlier positions are unsolved.`
    : "No move is marked: this game is unsolved, as its positions are too hard for the solver.";
}

/**
 * @param {number} number
 * @param {import("../common/dom.js").Child[]} notices They go beside the board, which needs the whole height.
 * @param {AbortSignal} leaving
 */
export async function replayPage(number, notices, leaving) {
  const game = await loadGame(number);
  const { id, seats } = report.games[number];
  const playback = new Playback(game, leaving);
  const blunder = game.replay.moves.findIndex((step) => step.missed_result);
  if (blunder >= 0) {
    const label = game.places?.includes(2) ? "Go to the losing move" : "Go to the missed win";
    playback.buttons.append(button(label, () => playback.seek(blunder + 1)));
  }
  const notes = [describeOpening(game), describeLoss(game)].flatMap((text) =>
    text ? h("p", {}, text) : [],
  );
  if (notes.length > 0) playback.log.element.before(h("div", { class: "card analysis" }, notes));
  const others = h("a", { href: gamesAddress(seats.slice(0, 2)) }, "More games of these players");
  playback.side.append(h("p", { class: "muted small" }, id && `Game ${id}. `, others));
  playback.side.prepend(h("div", { class: "stack" }, notices));
  playback.element.classList.add("replay");
  return {
    title: seats.map(title).join(" – "),
    element: playback.element,
    onshown: () => playback.show(Infinity),
  };
}
