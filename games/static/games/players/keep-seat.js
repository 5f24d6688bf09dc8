// A guest's seat lives in one browser. When they first wait for others, they are offered push
// and their private link.

import { byId, closest } from "../site/dom.js";
import { closePopup } from "../site/popups.js";
import { preference } from "../site/preference.js";

/** @import { Match } from "../matches/live/match.js" */

const wasShown = preference("keep-seat-shown", false);

addEventListener("click", ({ target }) => {
  if (!closest(target, "[data-keep-seat]")) return;
  wasShown.set(true);
  closePopup();
  byId("keep-seat", HTMLDialogElement).showModal();
  byId("keep-seat-offer").hidden = true;
});

/** @param {Match} match */
export function offerToKeepSeat(match) {
  const offer = document.getElementById("keep-seat-offer");
  return {
    draw() {
      const { to_act: toAct, held, status } = match.view;
      const waits = status === "playing" && match.isPlaying && !toAct.some((seat) => held.includes(seat));
      if (offer) offer.hidden = !(match.correspondence && waits) || wasShown.get();
    },
  };
}
