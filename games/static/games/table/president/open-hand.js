// An opponent's cards, face up. There is room only for their corners, and each is one element:
// a replay may redraw ninety of them at every seek.

import { html, reconcile, setAttributes, setText } from "../../site/dom.js";
import { rankOf } from "./cards.js";
import { cardName } from "./words.js";

export function drawOpenHand(element, cards) {
  const create = () => html("span.card-corner", { role: "img" });
  reconcile(element, cards, { key: (_, place) => place, create, update: inscribe });
}

function inscribe(corner, code) {
  if (corner.dataset.code === code) return;
  setAttributes(corner, { "data-code": code, "aria-label": cardName(code) });
  setText(corner, String(rankOf(code)));
}
