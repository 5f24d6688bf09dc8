import { deck } from "../board/deck.js";
import { cardName } from "./words.js";

export const card = deck({ sheet: "spanish", height: 308, nameOf: cardName });
