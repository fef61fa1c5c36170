// The word game's sounds, which are synthesised.

import { button } from "../common/dom.js";
import { preference } from "../common/frame.js";

/** @type {Record<"accepted" | "rejected", { wave: OscillatorType, hertz: number[] }>} */
const SOUNDS = {
  accepted: { wave: "sine", hertz: [659, 988] },
  rejected: { wave: "triangle", hertz: [196, 147] },
};
const NOTE_SECONDS = 0.11;

let isMuted = preference("muted") === "true";
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof SOUNDS} name */
export function sound(name) {
  if (isMuted) return;
  const context = (audio ??= new AudioContext());
  context.resume();
  SOUNDS[name].hertz.forEach((frequency, note) => {
    const start = context.currentTime + note * NOTE_SECONDS;
    const [tone, volume] = [
      new OscillatorNode(context, { type: SOUNDS[name].wave, frequency }),
      new GainNode(context, { gain: 0 }),
    ];
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(0.2, start + 0.01)
      .exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}

export function muteButton() {
  const toggle = () => {
    isMuted = !isMuted;
    element.ariaPressed = preference("muted", String(isMuted));
  };
  const element = button("Mute", toggle, { "aria-pressed": String(isMuted) });
  return element;
}
