// What a player can do now, in one line.

import { fill } from "../../site/text.js";
import { orderIn, rankOf, TWO_OF_GOLDS } from "./cards.js";
import { inExchange, lockedOut, summary, topPlay } from "./state.js";
import { cardName, rankName, setName } from "./words.js";

/** @import { CountedTransfer, PresidentView, State } from "./types.js" */

const COURT = [10, 11, 12];

/**
 * @param {{ view: PresidentView, state: State }} match
 * @param {{ tribute: CountedTransfer | undefined, selected: number }} options
 */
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
  const { topCard } = orderIn(state);
  const plays = view.legal.filter((move) => move.cards);
  if (topCard && plays.length > 0 && plays.every(({ cards }) => cards?.includes(topCard))) {
    const text = gettext("The %(card)s beats anything: play it, or pass.");
    return fill(text, { card: cardName(topCard) });
  }
  const text =
    view.legal.length > 1 ? howToAnswer(state) : gettext("You cannot beat %(cards)s, so pass.");
  return fill(text, { cards: setName(top.cards) });
}

/** @param {State} state */
const allowsEqual = ({ options }) => options.equal === "allowed" || options.equal === "skips";

/** @param {State} state */
function howToAnswer(state) {
  if (state.reversed) {
    return allowsEqual(state)
      ? gettext("Your turn: match or go lower than %(cards)s, or pass.")
      : gettext("Your turn: go lower than %(cards)s, or pass.");
  }
  return allowsEqual(state)
    ? gettext("Your turn: match or beat %(cards)s, or pass.")
    : gettext("Your turn: beat %(cards)s, or pass.");
}

/**
 * Says what a newcomer has to know, a line at a time: in the first tricks, and in an exchange.
 * @param {State} state
 */
export function primer(state) {
  const { handNumber, tricks, options } = state;
  if (inExchange(state)) {
    return options.give_back === "worst"
      ? gettext("Losers pay their best cards. Winners return their worst.")
      : gettext("Losers pay their best cards. Winners give back any.");
  }
  if (state.reversed) return gettext("The order is reversed until the next four of a kind.");
  if (options.passing === "final" && topPlay(state)) {
    return gettext("If you pass, you are out of this trick.");
  }
  if (handNumber > 1) return undefined;
  if (tricks.length > 0 && COURT.includes(rankOf(topPlay(state)?.cards[0] ?? ""))) {
    return gettext("Sota is the 10, caballo the 11, rey the 12.");
  }
  return [
    gettext("The aim: be the first to play all your cards."),
    aboutOrder(state),
    allowsEqual(state)
      ? gettext("Answer with as many cards, of an equal or higher rank.")
      : gettext("Answer with as many cards, of a higher rank."),
    aboutTopCard(orderIn(state).topCard),
  ][tricks.length];
}

/** @param {State} state */
function aboutOrder(state) {
  const order =
    state.options.twos === "low"
      ? gettext("From low to high: 2 to 12, then 1.")
      : gettext("From low to high: 3 to 12, then 1, then 2.");
  const { topCard } = orderIn(state);
  if (!topCard || topCard === TWO_OF_GOLDS) return order;
  return `${order} ${fill(gettext("Top card: %(card)s."), { card: cardName(topCard) })}`;
}

/** @param {string | null} code */
function aboutTopCard(code) {
  if (code === TWO_OF_GOLDS) return gettext("The two of golds beats anything, even a set.");
  if (!code) return gettext("At this table the two of golds is a plain two.");
  return fill(gettext("The %(card)s beats anything, even a set."), { card: cardName(code) });
}

/**
 * Gives a word to a player who is waiting, if there is one to say.
 * @param {{ view: PresidentView, state: State }} match
 * @param {number} seat
 */
export function aside({ view: { orders }, state }, seat) {
  if (summary(state)) return "";
  if (state.finished.includes(seat)) return gettext("You have played all your cards.");
  if (lockedOut(state).includes(seat)) return gettext("You passed, so you are out of this trick.");
  if (state.skip?.seat === seat) return gettext("You are skipped: an equal rank was played.");
  if (orders.trick === "pass") return gettext("You pass for the rest of this trick.");
  const hasPlan = orders.answer_with || orders.leads;
  if (!orders.up_to) return hasPlan ? gettext("Your plan plays the marked cards.") : null;
  return fill(gettext("You answer this trick up to the %(rank)s."), {
    rank: rankName(orders.up_to),
  });
}
