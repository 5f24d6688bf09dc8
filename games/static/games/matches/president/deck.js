import { deck } from "../board/deck.js";
import { TWO_OF_GOLDS } from "./cards.js";
import { cardName } from "./words.js";

let gilded = TWO_OF_GOLDS;

/** Names the top card, if any, of the one match that a page shows. */
export function gild(topCard) {
  gilded = topCard;
}

function symbolOf(code) {
  if (code === TWO_OF_GOLDS) return code === gilded ? code : `${code}-plain`;
  return code === gilded ? `${code}-top` : code;
}

export const card = deck({ sheet: "spanish", height: 308, nameOf: cardName, symbolOf });
