import { html } from "../../site/dom.js";

/** An item in a list of earlier tricks or battles: its outcome, and each `[name, cards]` in it. */
export function accountOf(outcome, plays, card, attributes = {}) {
  const figure = ([name, cards]) =>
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
