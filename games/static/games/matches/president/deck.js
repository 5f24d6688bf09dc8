import { deck } from "../board/deck.js";
import { TWO_OF_GOLDS } from "./cards.js";
import { cardName } from "./words.js";

/** @type {string | null} */
let shownAsTop = TWO_OF_GOLDS;

/**
 * Names the top card, if any, of the one match that a page shows.
 * @param {string | null} topCard
 */
export function setTopCard(topCard) {
  shownAsTop = topCard;
}

/** @param {string} code */
function symbolOf(code) {
  if (code === TWO_OF_GOLDS) return code === shownAsTop ? code : `${code}-plain`;
  return code === shownAsTop ? `${code}-top` : code;
}

export const card = deck({ sheet: "spanish", height: 308, nameOf: cardName, symbolOf });
