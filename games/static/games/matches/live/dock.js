// The strip under the hand: the guidance, and whichever buttons fit the moment.

import { byId, setText } from "../../site/dom.js";
import { capitalised } from "../../site/text.js";
import { guidanceFor } from "./guidance.js";

const STRAY_TAP_MS = 500;

export function createDock(match, controls, { ask }) {
  const { playback } = match;
  const { id, seat, practice, shared_deal, tournament } = match.view;
  let wasRecapping = false;

  byId("skip").addEventListener("click", () => playback.skip());
  byId("rematch").addEventListener("click", async () => {
    const again = await ask("rematch");
    if (again) location.assign(location.pathname.replace(id, again.id));
  });

  /** A tap that was meant for "Skip ahead" must not land on the button that takes its place. */
  function guardButtons() {
    if (wasRecapping && !playback.isRecapping) {
      byId("controls").inert = true;
      setTimeout(() => (byId("controls").inert = false), STRAY_TAP_MS);
    }
    wasRecapping = playback.isRecapping;
  }

  function drawAfterwards(noRematch) {
    const finished = Boolean(match.state.places);
    const played = finished && seat !== null;
    byId("afterwards").hidden = !match.isOver;
    byId("replay").hidden = !finished;
    byId("rematch").hidden = !played || practice || shared_deal || tournament || Boolean(noRematch);
    byId("review")?.toggleAttribute("hidden", !played);
    byId("lobby")?.toggleAttribute("hidden", !byId("rematch").hidden && byId("review") !== null);
    setText(byId("rematch"), match.view.rematch ? gettext("Join the rematch") : gettext("Rematch"));
  }

  return {
    /** A `remark`, such as the reason for a refusal, takes the place of the guidance. */
    draw(remark, result) {
      const noRematch = match.isOver && result?.rematch_refusal;
      const skippable = playback.isSkippable;
      const { text, detail } = remark ?? guidanceFor(match, controls);
      setText(byId("guidance"), text);
      setText(byId("guidance-detail"), noRematch ? capitalised(noRematch) : (detail ?? ""));
      byId("felt").classList.toggle("is-own-turn", match.isReady);
      byId("felt").classList.toggle("is-refused", Boolean(remark?.refused));
      byId("controls").hidden = !match.isPlaying || match.isOver || skippable;
      byId("skip").hidden = !skippable;
      setText(byId("skip"), playback.atInterval ? gettext("Continue") : gettext("Skip ahead"));
      guardButtons();
      drawAfterwards(noRematch);
    },
  };
}
