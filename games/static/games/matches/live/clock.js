// Countdowns by the server's clock, because a device's may be minutes out.

import { findAll, required, setText } from "../../site/dom.js";
import { formatTimeLeft } from "../../site/text.js";

export const URGENT_SECONDS = 8;
const STOPWATCH_SECONDS = 600;

let offset = Date.now() - performance.now();

/** @param {string} iso */
export function setServerTime(iso) {
  offset = Date.parse(iso) - performance.now();
}

/**
 * The answer is negative once the moment has passed.
 * @param {string} iso
 */
export const secondsUntil = (iso) => (Date.parse(iso) - offset - performance.now()) / 1000;

/** @param {HTMLElement} root */
export function showCountdowns(root) {
  for (const clock of findAll(root, "[data-deadline]")) {
    const seconds = Math.max(0, Math.ceil(secondsUntil(required(clock.dataset.deadline))));
    setText(clock, seconds > STOPWATCH_SECONDS ? formatTimeLeft(seconds) : stopwatch(seconds));
    clock.classList.toggle("is-urgent", seconds <= URGENT_SECONDS);
  }
}

/** @param {number} seconds */
function stopwatch(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
