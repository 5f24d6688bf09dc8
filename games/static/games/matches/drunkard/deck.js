import { language } from "../../site/text.js";
import { deck } from "../board/deck.js";
import { cardName } from "./words.js";

const LETTERED = /^[JQKAX]/;

export const card = deck({
  sheet: "french",
  height: 280,
  nameOf: cardName,
  symbolOf: (code) => (language().startsWith("ru") && LETTERED.test(code) ? `${code}-ru` : code),
});
