// The menu, and the table's panel on a narrow screen. Safari has `popover` only from 17.
// A button's data-toggles names one. Escape closes it, and so does a press elsewhere.

import { byId, closest, findAll, required } from "./dom.js";

const OPEN = "is-open";
/** @type {{ popup: HTMLElement, opener: HTMLElement } | null} */
let shown = null;

export function closePopup() {
  if (!shown) return;
  const { popup, opener } = shown;
  if (popup.contains(document.activeElement)) opener.focus();
  popup.classList.remove(OPEN);
  opener.setAttribute("aria-expanded", "false");
  shown = null;
}

addEventListener("click", ({ target }) => {
  const opener = closest(target, "[data-toggles]");
  if (!opener) return;
  const [popup, wasOpen] = [byId(required(opener.dataset.toggles)), shown?.popup];
  closePopup();
  if (popup === wasOpen) return;
  shown = { popup, opener };
  popup.classList.add(OPEN);
  opener.setAttribute("aria-expanded", "true");
});

// Not "click", which iOS keeps from the window unless the target looks like a control.
addEventListener("pointerup", ({ target }) => {
  if (!closest(target, `.${OPEN}, [data-toggles], dialog`)) closePopup();
});

// Ahead of the page's own keys, to which Escape and Tab mean something else.
addEventListener(
  "keydown",
  (event) => {
    if (!shown || closest(event.target, "dialog")) return;
    if (event.key === "Escape") {
      event.stopPropagation();
      closePopup();
    } else if (event.key === "Tab" && !event.shiftKey && event.target === shown.opener) {
      event.preventDefault();
      const controls = findAll(shown.popup, "a, button");
      controls.find((each) => each.offsetParent && each.tabIndex >= 0)?.focus();
    }
  },
  true,
);

/**
 * Shows a dialog, and resolves to whether it was closed by the button that has a value.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
export function confirmIn(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  closePopup();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue !== "");
  });
}
