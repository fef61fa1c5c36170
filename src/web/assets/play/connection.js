// One open game on the server. Requests are sent one at a time, each with the latest version.

import { clearError, showError, redraw } from "../common/frame.js";
import { Missing, ApiError, call, enter } from "./api.js";

/** @typedef {Api.View} View */

/** The replay after a change. @param {Api.Replay} replay @param {Api.Change} change */
function changed(replay, change) {
  if ("replace" in change) return change.replace;
  const { undone, tail } = change.extend;
  return {
    ...replay,
    moves: [...replay.moves.slice(0, replay.moves.length - undone), ...tail.moves],
    words: [...(replay.words ?? []), ...(tail.words ?? [])],
    prints: tail.prints,
  };
}

/**
 * @typedef {object} Conditions
 * @property {(view: View) => boolean} [isMeant] Whether the action still means the same once earlier
 *   requests are done. By default it does if the game has not changed since it was asked for.
 * @property {(error: ApiError) => void} [onerror]
 */

export class Connection {
  /** @type {(view: View) => void} */
  onchange = () => {};
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  isBotThinking = false;
  isRestarting = false;

  /** @param {View} view @param {AbortSignal} leaving */
  constructor(view, leaving) {
    this.view = view;
    this.leaving = leaving;
    this.path = `games/${view.id}`;
  }

  /** Whether the page is done with this game. */
  get isLeft() {
    return this.leaving.aborted || this.isRestarting;
  }

  /** @param {View} view */
  take(view) {
    this.view = view;
    if (!this.isLeft) this.onchange(view);
  }

  refresh() {
    return this.enqueue(async () => {
      this.take(await call("GET", this.path));
      return true;
    });
  }

  /**
   * A person's action. Gives whether it was done.
   * @param {Api.Action} action
   * @param {Conditions} conditions
   */
  act(action, { isMeant, onerror = showError } = {}) {
    const seen = this.view.version;
    return this.enqueue(async () => {
      if (!(isMeant?.(this.view) ?? this.view.version === seen)) return false;
      clearError();
      return this.send(action, onerror);
    });
  }

  /**
   * Has the bot in the seat to move play, if that is still a bot. It is refused only for trouble
   * with the machine, so the error offers to try again.
   * @param {() => unknown} retry
   * @returns {Promise<boolean>}
   */
  advance(retry = () => this.advance()) {
    return this.enqueue(async () => {
      const { turn, seats } = this.view;
      if (this.isLeft || turn === null || seats[turn - 1].is_person) return false;
      this.isBotThinking = true;
      const sent = this.send("advance", (error) => showError(error, retry));
      return sent.finally(() => (this.isBotThinking = false));
    });
  }

  /** Opens the same game from its start, and reads its scripts again. */
  async restart() {
    if (this.isRestarting) return;
    this.isRestarting = true;
    // A resignation must arrive first, but a bot may think for ever.
    if (!this.isBotThinking) await this.queue;
    try {
      const view = await call("POST", `${this.path}/again`);
      if (!this.leaving.aborted) enter(view, "replace");
    } catch (error) {
      this.isRestarting = false;
      this.fail(error);
      this.refresh();
    }
  }

  /** @param {() => Promise<boolean>} request */
  enqueue(request) {
    const done = this.queue.then(request).catch((error) => {
      this.fail(error);
      return false;
    });
    this.queue = done;
    return done;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.isLeft) return;
    if (error instanceof Missing) redraw();
    else showError(error);
  }

  /** @param {Api.Action} action @param {(error: ApiError) => void} onerror */
  async send(action, onerror) {
    const { view } = this;
    try {
      /** @type {Api.Update} */
      const { change, ...status } = await call("POST", this.path, {
        version: view.version,
        action,
      });
      this.take({ ...view, ...status, replay: changed(view.replay, change) });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Another tab or the clock may have moved the game on, and then the new view says it all.
      const present = await call("GET", this.path);
      if (present.version !== view.version) this.take(present);
      else if (!this.isLeft) onerror(error);
      return false;
    }
  }
}
