// Whether anyone is looking at this page, and how much they have seen. The site writes to a player
// who is not looking, and later plays back what they missed.

import { preference } from "../../site/preference.js";

/** @typedef {ReturnType<typeof trackShown>} Shown */

const UNTOUCHED_MS = 2 * 60 * 1000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel", "focus"];
const REPORT_EVERY_MS = 2000;

/**
 * Calls `changed()` whenever the answer of the function that it returns has changed.
 * @param {() => void} changed
 */
export function watchAttention(changed) {
  let watching = !document.hidden;
  let timer = 0;

  /** @param {boolean} now */
  function set(now) {
    if (now === watching) return;
    watching = now;
    changed();
  }

  function notice() {
    clearTimeout(timer);
    timer = setTimeout(set, UNTOUCHED_MS, false);
    set(!document.hidden);
  }

  for (const type of SIGNS_OF_LIFE) addEventListener(type, notice, { passive: true });
  document.addEventListener("visibilitychange", notice);
  notice();
  return () => watching;
}

/**
 * Tracks how far the player has been shown the match. An event that has only arrived is not yet seen.
 * `seenSeq` is what the server knew as it wrote the page, and `report()` tells it more.
 * @param {string} matchId
 * @param {number | null} seenSeq
 * @param {() => void} report
 */
export function trackShown(matchId, seenSeq, report) {
  // A reload asks for the new page before the old one has said its last word.
  const inThisTab = preference(`shown-${matchId}`, 0, "sessionStorage");
  let seq = Math.max(seenSeq ?? 0, inThisTab.get());
  let timer = 0;

  function reportNow() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    report();
  }

  addEventListener("pagehide", reportNow);
  document.addEventListener("visibilitychange", reportNow);

  return {
    get seq() {
      return seq;
    },
    /** @param {number} latest */
    reach(latest) {
      if (document.hidden || latest <= seq) return;
      inThisTab.set((seq = latest));
      timer ||= setTimeout(reportNow, REPORT_EVERY_MS);
    },
  };
}
