// The site's messages lie over the header here, since the table has no height to spare.

import { html } from "../../site/dom.js";

const SHOWN_MS = 8000;

/** Each can be closed, and those that only inform go by themselves. */
export function letMessagesGo() {
  for (const message of document.querySelectorAll(".messages > .notice")) {
    const close = () => message.remove();
    const attributes = { type: "button", "aria-label": gettext("Dismiss"), onclick: close };
    message.append(html("button.icon-button", attributes, "✕"));
    if (message.matches(".info, .success")) setTimeout(close, SHOWN_MS);
  }
}
