// The menu, and the table's panel on a narrow screen. Safari has `popover` only from 17.
// A button's data-toggles names one. Escape closes it, and so does a press elsewhere.

import { byId } from "./dom.js";

const OPEN = "is-open";
let [popup, opener] = [null, null];

export function closePopup() {
  if (!popup) return;
  if (popup.contains(document.activeElement)) opener.focus();
  popup.classList.remove(OPEN);
  opener.setAttribute("aria-expanded", "false");
  popup = null;
}

function open(element, button) {
  [popup, opener] = [element, button];
  popup.classList.add(OPEN);
  opener.setAttribute("aria-expanded", "true");
}

const isInDialog = (target) => Boolean(target.closest("dialog"));

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-toggles]");
  if (!button) return;
  const [named, wasOpen] = [document.getElementById(button.dataset.toggles), popup];
  closePopup();
  if (named !== wasOpen) open(named, button);
});

// Not "click", which iOS keeps from the window unless the target looks like a control.
addEventListener("pointerup", ({ target }) => {
  if (!target.closest(`.${OPEN}, [data-toggles]`) && !isInDialog(target)) closePopup();
});

// Ahead of the page's own keys, to which Escape and Tab mean something else.
addEventListener(
  "keydown",
  (event) => {
    if (!popup || isInDialog(event.target)) return;
    if (event.key === "Escape") {
      event.stopPropagation();
      closePopup();
    } else if (event.key === "Tab" && !event.shiftKey && event.target === opener) {
      event.preventDefault();
      const controls = [...popup.querySelectorAll("a, button")];
      controls.find((each) => each.offsetParent && each.tabIndex >= 0).focus();
    }
  },
  true,
);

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
