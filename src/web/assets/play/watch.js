// A game among bots, which goes on as the watcher asks.

import { Playback } from "../board/playback.js";
import { button } from "../common/dom.js";
import { footnotes } from "./records.js";

/** @param {import("./connection.js").Connection} connection */
export function watch(connection) {
  const { view, leaving } = connection;
  /** @type {Promise<boolean> | null} */
  let thinking = null;
  const playback = new Playback(view, leaving, async () => {
    await (thinking ??= connection.advance(() => playback.isPlaying || playback.toggle()));
    thinking = null;
    return connection.view;
  });
  playback.buttons.append(
    button("Restart", () => connection.restart(), { title: "Reads the scripts again" }),
  );
  playback.side.append(...footnotes(view));
  const show = () => {
    playback.show(view.replay.moves.length);
    if (view.version === 0 && !playback.isAtEnd) playback.toggle();
  };
  return { element: playback.element, show };
}
