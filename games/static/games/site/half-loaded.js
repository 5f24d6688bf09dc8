// A poor connection can lose a script or the cards, and the page would then wait in silence.

const VITAL = "script[type=module], link[rel=stylesheet], use";

export function showHalfLoaded() {
  document.getElementById("half-loaded").hidden = false;
}

addEventListener("error", ({ target }) => target.matches?.(VITAL) && showHalfLoaded(), true);
