// A poor connection can lose a script or the cards, and the page would then wait in silence.

import { byId, closest } from "./dom.js";

const VITAL = "script[type=module], link[rel=stylesheet], use";

export function showHalfLoaded() {
  byId("half-loaded").hidden = false;
}

addEventListener("error", ({ target }) => closest(target, VITAL) && showHalfLoaded(), true);
