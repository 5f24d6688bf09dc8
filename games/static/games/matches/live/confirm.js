// Asking before something that the player may not mean.

import { byId } from "../../site/dom.js";
import { closePopup } from "../../site/popups.js";

/** Shows a dialog, and resolves to whether it was closed by the button that has a value. */
export function confirmIn(id) {
  const dialog = byId(id);
  dialog.returnValue = "";
  closePopup();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue !== "");
  });
}
