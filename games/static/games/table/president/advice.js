// What a player can do now, in one line.

import { fill } from "../../site/text.js";
import { rankOf } from "./cards.js";
import { inExchange, summary, topPlay } from "./state.js";
import { rankName, setName } from "./words.js";

const COURT = [10, 11, 12];

export function advice({ view, state }, { tribute, selected }) {
  if (tribute) {
    const { count, seat } = tribute;
    const text = ngettext(
      "Choose %(count)s card to give back to %(name)s.",
      "Choose %(count)s cards to give back to %(name)s.",
      count,
    );
    return fill(text, { count, name: view.players[seat].name });
  }
  const top = topPlay(state);
  if (!top) {
    return selected > 1
      ? gettext("Play these, or tap one to leave it out.")
      : gettext("You lead: choose one to four cards of one rank.");
  }
  const text =
    view.legal.length > 1
      ? gettext("Your turn: beat %(cards)s, or pass.")
      : gettext("You cannot beat %(cards)s, so pass.");
  return fill(text, { cards: setName(top.cards) });
}

/** What a newcomer has to know, a line at a time: in the first tricks, and in an exchange. */
export function primer(state) {
  const { handNumber, tricks } = state;
  if (inExchange(state)) return gettext("Losers pay their best cards. Winners give back any.");
  if (handNumber > 1) return undefined;
  if (tricks.length > 0 && COURT.includes(rankOf(topPlay(state)?.cards[0] ?? ""))) {
    return gettext("Sota is the 10, caballo the 11, rey the 12.");
  }
  return [
    gettext("The aim: be the first to play all your cards."),
    gettext("From low to high: 3 to 12, then 1, then 2."),
    gettext("Answer with as many cards, of a higher rank."),
    gettext("The two of golds beats anything, even a set."),
  ][tricks.length];
}

/** A word for a player who is waiting, if there is one to say. */
export function aside({ view: { seat, orders }, state }) {
  if (summary(state)) return "";
  if (state.finished.includes(seat)) return gettext("You have played all your cards.");
  if (orders.trick === "pass") return gettext("You pass for the rest of this trick.");
  if (orders.trick !== "answer") return null;
  return fill(gettext("You answer this trick up to the %(rank)s."), {
    rank: rankName(orders.up_to),
  });
}
