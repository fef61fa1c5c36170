// Shows the time of a round of words. The server keeps it.

import { h } from "../common/dom.js";
import { announce } from "../common/frame.js";

/** The last seconds, in which the clock stands out. */
const WARNING_SECONDS = 10;

export class Clock {
  element = h("b", { class: "clock", role: "timer" });
  /** When the running round ends, on this page's clock. */
  deadline = Infinity;

  /** @param {() => void} onend Called when a running round has no time left. @param {AbortSignal} leaving */
  constructor(onend, leaving) {
    this.onend = onend;
    const ticker = setInterval(() => this.tick(), 100);
    leaving.addEventListener("abort", () => clearInterval(ticker));
  }

  /** @param {Api.RoundView} round */
  set({ milliseconds, is_running }) {
    this.deadline = is_running ? performance.now() + milliseconds : Infinity;
    this.show(milliseconds);
  }

  tick() {
    if (this.deadline === Infinity) return;
    const left = this.deadline - performance.now();
    this.show(Math.max(0, left));
    if (left > 0) return;
    this.deadline = Infinity;
    this.onend();
  }

  /** @param {number} milliseconds */
  show(milliseconds) {
    const seconds = Math.ceil(milliseconds / 1000);
    const text = [Math.floor(seconds / 60), seconds % 60]
      .map((part) => String(part).padStart(2, "0"))
      .join(":");
    if (text === this.element.textContent) return;
    this.element.textContent = text;
    this.element.classList.toggle("hurry", seconds <= WARNING_SECONDS);
    if (seconds === WARNING_SECONDS && this.deadline !== Infinity)
      announce(`${WARNING_SECONDS} seconds left.`);
  }
}
