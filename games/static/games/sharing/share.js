// The replay's dialog that makes a link to the position on show.

import { byId, find, findAll } from "../site/dom.js";

/** @import { Cursor } from "../replays/cursor.js" */

/**
 * `mover()` is the seat that moves next, if any, and `seat` the reader's own.
 * @param {{ cursor: Cursor, seat: number | null, mover(): number | undefined }} replay
 */
export function offerToShare({ cursor, seat, mover }) {
  const dialog = findAll(document, "#share-dialog", HTMLDialogElement).at(0);
  if (!dialog) return;
  /** @param {string} name */
  const field = (name) => find(dialog, `[name=${name}]`, HTMLInputElement);
  const [asks, coach] = findAll(dialog, "[type=checkbox]", HTMLInputElement);

  function fit() {
    if (!asks) return;
    asks.disabled = mover() === undefined;
    coach.disabled = asks.disabled || !asks.checked || mover() !== seat;
  }

  dialog.addEventListener("change", fit);
  byId("share").addEventListener("click", () => {
    field("at").value = String(cursor.seq);
    field("next").value = `${location.pathname}?at=${cursor.seq}`;
    fit();
    dialog.showModal();
  });
}
