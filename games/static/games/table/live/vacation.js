// A move or an order ends a vacation, so the player is asked first.

import { byId } from "../../site/dom.js";

/** Resolves to whether the player wants to go on. */
export function confirmEndOfVacation() {
  const dialog = byId("vacation-dialog");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "end");
  });
}
