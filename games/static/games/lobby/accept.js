// Accepting an invitation may start the match, so the player's seed for the shuffle goes with it.

import { newSeed } from "../replays/witness.js";

document.addEventListener("submit", ({ target: form }) => {
  if (form.closest(".invitations")) form.elements.seed.value = newSeed(form.dataset.commitment);
});
