// An opponent's cards, face up. There is room only for their corners, and each is one element:
// a replay may redraw ninety of them at every seek.

import { html, reconcile, setAttributes, setText } from "../../site/dom.js";
import { rankOf } from "./cards.js";
import { cardName } from "./words.js";

export function drawOpenHand(element, cards, topCard) {
  const create = () => html("span.card-corner", { role: "img" });
  const update = (corner, code) => inscribe(corner, code, topCard);
  reconcile(element, cards, { key: (_, place) => place, create, update });
}

function inscribe(corner, code, topCard) {
  if (corner.dataset.code === code) return;
  setAttributes(corner, { "data-code": code, "aria-label": cardName(code) });
  corner.classList.toggle("is-top-card", code === topCard);
  setText(corner, String(rankOf(code)));
}
