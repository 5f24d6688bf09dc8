// Countdowns by the server's clock, because a device's may be minutes out.

import { setText } from "../../site/dom.js";
import { formatTimeLeft } from "../../site/text.js";

export const URGENT_SECONDS = 8;
const STOPWATCH_SECONDS = 600;

let offset = Date.now() - performance.now();

export function setServerTime(iso) {
  offset = Date.parse(iso) - performance.now();
}

/** Negative once the moment has passed. */
export const secondsUntil = (iso) => (Date.parse(iso) - offset - performance.now()) / 1000;

export function showCountdowns(root) {
  for (const clock of root.querySelectorAll("[data-deadline]")) {
    const seconds = Math.max(0, Math.ceil(secondsUntil(clock.dataset.deadline)));
    setText(clock, seconds > STOPWATCH_SECONDS ? formatTimeLeft(seconds) : stopwatch(seconds));
    clock.classList.toggle("is-urgent", seconds <= URGENT_SECONDS);
  }
}

function stopwatch(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
