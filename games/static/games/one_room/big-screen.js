// At a player's table: the code for a TV, and showing only one's own cards while a TV is on.

import { asApiError, post } from "../site/api.js";
import { byId, find, findAll, html, setChildren } from "../site/dom.js";
import { preference } from "../site/preference.js";
import { fill } from "../site/text.js";

/** @import { ScreenCode } from "../site/answers.js" */

const SILENCE_MS = 13000; // more than two of the screen's heartbeats

/** @param {string} matchId */
export function offerBigScreen(matchId) {
  const panels = findAll(document, ".big-screen", HTMLDetailsElement);
  for (const panel of panels) {
    const showCode = async () => {
      const line = find(panel, "[data-code]");
      try {
        /** @type {ScreenCode} */
        const { code, url, seconds } = await post(`/matches/${matchId}/screen-code`);
        const text = gettext("On the TV, open %(address)s and type this code within %(minutes)s minutes:");
        setChildren(line, fill(text, { address: url.replace(/^https?:\/\/|\/$/g, ""), minutes: seconds / 60 }), " ", html("b", code));
      } catch (error) {
        setChildren(line, asApiError(error).message);
      }
    };
    panel.addEventListener("toggle", () => panel.open && showCode());
    find(panel, "[data-new-code]").addEventListener("click", showCode);
  }
  if (location.hash === "#room" && document.getElementById("room")) {
    history.replaceState(null, "", location.pathname + location.search); // the host may pass this address on
    panels[0].open = true;
  }
}

/**
 * Gives the function to call at each sign of a big screen.
 * @param {() => boolean} isSeated
 */
export function watchForScreen(isSeated) {
  const button = byId("hand-only");
  const wanted = preference("hand-only", false);
  let timer = 0;

  /** @param {boolean} isOn */
  function draw(isOn) {
    button.hidden = !isOn;
    button.ariaPressed = String(wanted.get());
    byId("table").classList.toggle("is-hand-only", isOn && wanted.get());
  }

  button.addEventListener("click", () => {
    wanted.set(!wanted.get());
    draw(true);
  });
  return () => {
    clearTimeout(timer);
    timer = setTimeout(draw, SILENCE_MS, false);
    draw(isSeated());
  };
}
