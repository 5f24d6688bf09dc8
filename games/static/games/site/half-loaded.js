// A poor connection can lose a script or the cards, and the page would then wait in silence.
// This file imports nothing, so that it runs whichever other one is lost.

const VITAL = "script[type=module], link[rel=stylesheet], use";

export function showHalfLoaded() {
  document.getElementById("half-loaded")?.removeAttribute("hidden");
}

addEventListener("error", ({ target }) => target instanceof Element && target.matches(VITAL) && showHalfLoaded(), true);
