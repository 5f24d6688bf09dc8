// The cards that have been played in this hand. It reads only plays, which everyone has seen.

import { html } from "../../site/dom.js";
import { capitalised } from "../../site/text.js";
import { orderIn, ranksInPack, SUITS } from "./cards.js";
import { rankName } from "./words.js";

export const playedCards = ({ tricks, trick }) =>
  [...tricks.flatMap(({ turns }) => turns), ...trick].flatMap(({ cards }) => cards ?? []);

/** A column a rank, from low to high by the order in force, and a dot for each card played. */
export function trackerTable(state) {
  const [played, ranks, { topCard }] = [playedCards(state), ranksInPack(state), orderIn(state)];
  const times = (code) => played.filter((each) => each === code).length;
  const left = (rank) => SUITS.reduce((sum, suit) => sum + state.options.packs - times(rank + suit), 0);
  const unseen = (text) => html("span.visually-hidden", text);
  const cell = (code) =>
    html(
      code === topCard ? "td.is-top-card" : "td",
      html("span", { "aria-hidden": "true" }, "●".repeat(times(code))),
      unseen(times(code)),
    );
  const suitRow = (suit) =>
    html(
      "tr",
      html("th", { scope: "row", "data-suit": suit }, unseen(suitName(suit))),
      ranks.map((rank) => cell(rank + suit)),
    );
  const heading = (rank) => html("th", { scope: "col", title: capitalised(rankName(rank)) }, rank);
  const leftRow = html(
    "tr",
    html("th", { scope: "row" }, pgettext("cards not played yet", "Left")),
    ranks.map((rank) => html(left(rank) ? "td" : "td.is-gone", left(rank))),
  );
  return html(
    "table",
    html("caption", gettext("Played in this hand")),
    html("thead", html("tr", html("td"), ranks.map(heading))),
    html("tbody", SUITS.map(suitRow)),
    html("tfoot", leftRow),
  );
}

function suitName(suit) {
  return {
    o: pgettext("Spanish suit", "Golds"),
    c: pgettext("Spanish suit", "Cups"),
    e: pgettext("Spanish suit", "Swords"),
    b: pgettext("Spanish suit", "Clubs"),
  }[suit];
}
