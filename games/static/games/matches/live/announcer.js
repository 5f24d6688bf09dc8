import { byId, html } from "../../site/dom.js";

const LINES_KEPT = 12;

/**
 * Says a sentence to a screen reader, after whatever it is saying.
 * @param {string} sentence
 */
export function announce(sentence) {
  if (!sentence) return;
  const region = byId("announcements");
  region.append(html("p", sentence));
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}
