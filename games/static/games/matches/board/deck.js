import { html, svg } from "../../site/dom.js";

/** @import { Attributes } from "../../site/dom.js" */

/** @typedef {(code: string | null, attributes?: Attributes) => SVGElement} DrawCard */

const DECKS = new URL("../../decks/", import.meta.url).pathname;

/**
 * Draws the cards of one sprite sheet. `nameOf(code)` names a card for a screen reader, and
 * `symbolOf(code)` picks its picture. A card with no code shows its back.
 * @param {{ sheet: string, height: number, nameOf(code: string): string, symbolOf?(code: string): string }} options
 * @returns {DrawCard}
 */
export function deck({ sheet, height, nameOf, symbolOf = (code) => code }) {
  return (code, attributes = {}) =>
    svg(
      "svg.playing-card",
      {
        viewBox: `0 0 200 ${height}`,
        ...(code ? { role: "img", "aria-label": nameOf(code) } : { "aria-hidden": "true" }),
        ...attributes,
      },
      svg("use", { href: `${DECKS}${sheet}.svg#card-${code ? symbolOf(code) : "back"}` }),
    );
}

/**
 * Builds an item in a list of earlier tricks or battles: its outcome, and each player's cards.
 * @param {string} outcome
 * @param {{ name: string, cards: string[] }[]} plays
 * @param {DrawCard} card
 * @param {Attributes} [attributes]
 */
export function historyItem(outcome, plays, card, attributes = {}) {
  /** @param {{ name: string, cards: string[] }} play */
  const figure = ({ name, cards }) =>
    html(
      "figure",
      html(
        "div.card-fan",
        cards.map((code) => card(code)),
      ),
      html("figcaption", name),
    );
  return html("li", attributes, outcome, html("div.earlier-plays", plays.map(figure)));
}
