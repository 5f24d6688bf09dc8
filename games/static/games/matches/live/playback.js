// Events arrive in bursts. This hands them on at a pace that the eye can follow.

import { required } from "../../site/dom.js";
import { prefersStillness } from "../board/motion.js";

/** @import { GameEvent, LoggedEvent } from "../types.js" */

// Beyond this many waiting events the pauses shrink, so that catching up takes a few seconds.
const UNHURRIED = { usually: 12, onTheClock: 4 };
const INTERVAL_MS = { usually: 8000, onTheClock: 3500 };
const TO_READ_MS = 750; // a shorter pause only gives cards time to glide
const BEFORE_RECAP_MS = 400; // to take in the table as it was left
const TOO_QUICK_TO_ANIMATE = 0.3;

/** @param {GameEvent} event */
const endsAHand = ({ type }) => type === "deal" || type === "end";

/**
 * @param {object} table
 * @param {(event: LoggedEvent) => number} table.pause The unhurried wait before an event.
 * @param {(event: LoggedEvent) => boolean} table.isInterval Whether that wait is for reading.
 * @param {() => boolean} table.onTheClock
 * @param {(event: LoggedEvent) => void} table.apply It takes each event in turn.
 * @param {(animate: boolean) => void} table.show It follows each run of events.
 */
export function createPlayback({ pause, isInterval, onTheClock, apply, show }) {
  /** @type {LoggedEvent[]} */
  const waiting = [];
  let appliedAt = -Infinity;
  let recapEnd = 0; // the seq of the last event that happened before the page was opened
  let timer = 0;

  const clock = () => (onTheClock() ? "onTheClock" : "usually");
  const haste = () => Math.min(1, UNHURRIED[clock()] / waiting.length);

  /** @param {LoggedEvent} event */
  function waitFor(event) {
    if (document.hidden) return 0;
    if (isInterval(event) && !waiting.slice(1).some(endsAHand)) return INTERVAL_MS[clock()];
    const usual = pause(event);
    return prefersStillness() && usual < TO_READ_MS ? 0 : usual * haste();
  }

  function run(skipped = 0) {
    clearTimeout(timer);
    const now = performance.now();
    const animate = skipped <= 1 && !document.hidden && haste() > TOO_QUICK_TO_ANIMATE;
    while (waiting.length) {
      const due = skipped-- > 0 ? now : appliedAt + waitFor(waiting[0]);
      if (due > now) {
        timer = setTimeout(() => run(), due - now);
        break;
      }
      // Pauses shorter than a timer's tick still add up, but idle time is not saved for later.
      appliedAt = now - due < 50 ? due : now;
      apply(required(waiting.shift()));
    }
    show(animate);
  }

  document.addEventListener("visibilitychange", () => run());

  return {
    waiting,
    get atInterval() {
      return waiting.length > 0 && isInterval(waiting[0]);
    },
    get farBehind() {
      return waiting.length > 2 * UNHURRIED.usually;
    },
    /** @param {LoggedEvent[]} events */
    add(events) {
      for (const event of events) waiting.push(event);
      run();
    },
    /**
     * Plays back what the player missed.
     * @param {LoggedEvent[]} events
     */
    recap(events) {
      recapEnd = events[events.length - 1].seq;
      appliedAt = performance.now() + BEFORE_RECAP_MS;
      this.add(events);
    },
    /** @param {LoggedEvent} event */
    isRecap: (event) => event.seq <= recapEnd,
    get isRecapping() {
      return waiting.length > 0 && this.isRecap(waiting[0]);
    },
    get isSkippable() {
      return this.atInterval || this.farBehind || this.isRecapping;
    },
    skip() {
      run(this.atInterval ? 1 : Infinity);
    },
  };
}
