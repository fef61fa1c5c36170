// A game among bots, which goes on as the watcher asks.

import { Transport } from "../board/transport.js";
import { button } from "../common/dom.js";
import { footnotes } from "./records.js";

/** @param {import("./connection.js").Connection} connection */
export function watch(connection) {
  const { view, leaving } = connection;
  /** @type {Promise<boolean> | null} */
  let thinking = null;
  const transport = new Transport(view, leaving, async () => {
    await (thinking ??= connection.advance(() => transport.isPlaying || transport.toggle()));
    thinking = null;
    return connection.view;
  });
  transport.buttons.append(
    button("Restart", () => connection.restart(), { title: "Reads the scripts afresh" }),
  );
  transport.side.append(...footnotes(view));
  const show = () => {
    transport.show(view.replay.moves.length);
    if (view.version === 0 && !transport.isAtEnd) transport.toggle();
  };
  return { element: transport.element, show };
}
