// How far the player has been shown the match. An event that has only arrived is not yet seen.

import { preference } from "./preference.js";

const REPORT_EVERY_MS = 2000;

/** `seenSeq` is what the server knew as it wrote the page, and `report()` tells it more. */
export function trackShown(matchId, seenSeq, report) {
  // A reload asks for the new page before the old one has said its last word.
  const inThisTab = preference(`shown-${matchId}`, 0, "sessionStorage");
  let seq = Math.max(seenSeq ?? 0, inThisTab.get());
  let timer = null;

  function reportNow() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    report();
  }

  addEventListener("pagehide", reportNow);
  document.addEventListener("visibilitychange", reportNow);

  return {
    get seq() {
      return seq;
    },
    reach(latest) {
      if (document.hidden || latest <= seq) return;
      inThisTab.set((seq = latest));
      timer ??= setTimeout(reportNow, REPORT_EVERY_MS);
    },
  };
}
