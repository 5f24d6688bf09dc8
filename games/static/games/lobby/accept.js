// Accepting an invitation may start the match, so the player's seed for the shuffle goes with it.

import { newSeed } from "../replays/witness.js";
import { closest, find, required } from "../site/dom.js";

document.addEventListener("submit", ({ target }) => {
  const form = closest(target, ".invitations form");
  if (form) find(form, "[name=seed]", HTMLInputElement).value = newSeed(required(form.dataset.commitment));
});
