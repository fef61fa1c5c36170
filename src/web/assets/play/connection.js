// One open game on the server. Actions are sent one at a time, each with the latest version.

import { complain } from "../common/frame.js";
import { Refusal, call, enter } from "./api.js";

/** @typedef {import("./api.js").View} View */

export class Connection {
  /** @type {(view: View) => void} */
  onchange = () => {};
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();

  /** @param {View} view @param {AbortSignal} leaving */
  constructor(view, leaving) {
    this.view = view;
    this.leaving = leaving;
    this.path = `games/${view.id}`;
  }

  /** @param {View} view */
  take(view) {
    this.view = view;
    if (!this.leaving.aborted) this.onchange(view);
  }

  async refresh() {
    this.take(await call("GET", this.path));
  }

  /**
   * Gives whether the action was done.
   * @param {string | object} action
   * @param {(refusal: Refusal) => void} onrefusal
   */
  act(action, onrefusal = complain) {
    const done = this.queue
      .then(() => this.send(action, onrefusal))
      .catch((error) => {
        if (!this.leaving.aborted) complain(error);
        return false;
      });
    this.queue = done;
    return done;
  }

  /** @param {string | object} action @param {(refusal: Refusal) => void} onrefusal */
  async send(action, onrefusal) {
    const { version } = this.view;
    try {
      this.take(await call("POST", this.path, { version, action }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Another tab or the clock may have moved the game on, and then the new view says it all.
      const view = await call("GET", this.path);
      if (view.version === version) onrefusal(error);
      else this.take(view);
      return false;
    }
  }

  /** Opens the same game anew, with its scripts read afresh. */
  async restart() {
    await call("POST", `${this.path}/again`).then((view) => enter(view, "replace"), complain);
  }
}
