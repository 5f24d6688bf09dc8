// A few quiet sounds, made on the spot so that there is nothing to download. Off until asked for.

import { preference } from "./preference.js";

// Each note is [hertz, seconds until it starts, seconds that it lasts].
const TUNES = {
  card: [
    [190, 0, 0.07],
    [520, 0, 0.03],
  ],
  turn: [
    [659, 0, 0.25],
    [880, 0.11, 0.4],
  ],
  urgent: [
    [988, 0, 0.1],
    [988, 0.18, 0.1],
  ],
  refusal: [[147, 0, 0.25]],
  skip: [
    [784, 0, 0.12],
    [523, 0.12, 0.25],
  ],
  cut: [
    [1175, 0, 0.06],
    [294, 0.06, 0.3],
  ],
  dispute: [
    [220, 0, 0.15],
    [220, 0.18, 0.15],
    [330, 0.36, 0.4],
  ],
  end: [
    [523, 0, 0.5],
    [659, 0.12, 0.5],
    [784, 0.24, 0.5],
    [1047, 0.36, 0.8],
  ],
};
const VOLUME = 0.14;
const STALE_MS = 1000;
const SHORTEST_GAP_MS = 70;

let wanted = preference("sound", false);
/** @type {AudioContext | null} */
let audio = null;
let cardAt = 0;

// Safari plays only from a context that a tap or a key began, and suspends it again after a call
// or a locked screen.
async function wake() {
  audio ??= new AudioContext();
  await audio.resume();
  return audio;
}

for (const type of ["click", "touchend", "keydown"]) {
  addEventListener(type, () => wanted.get() && wake(), true);
}

/** Has this page play sounds, whatever was chosen for the table. */
export function alwaysSound() {
  wanted = { get: () => true, set() {} };
}

/** @param {HTMLInputElement} checkbox */
export function bindSoundSwitch(checkbox) {
  checkbox.checked = wanted.get();
  checkbox.addEventListener("change", () => {
    wanted.set(checkbox.checked);
    sound("turn");
  });
}

/** @param {keyof typeof TUNES} name */
export async function sound(name) {
  if (!wanted.get()) return;
  if (name === "card") {
    if (document.hidden || performance.now() - cardAt < SHORTEST_GAP_MS) return;
    cardAt = performance.now();
  }
  const askedAt = performance.now();
  const audio = await wake();
  if (performance.now() - askedAt > STALE_MS) return; // it waited for a tap
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
