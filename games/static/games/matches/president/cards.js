// The Spanish pack and the order in which its cards rank.

export const SUITS = [..."oceb"];

const THREE_TO_ACE = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1];
export const TWO_OF_GOLDS = "2o";

export const rankOf = (code) => parseInt(code, 10);
export const suitOf = (code) => code.at(-1);

/** The order in force in a state or a view: its `ranks` from low to high, and any `topCard`. */
export function orderIn({ options: { twos, top_card: top = TWO_OF_GOLDS }, reversed }) {
  const ranks = twos === "low" ? [2, ...THREE_TO_ACE] : [...THREE_TO_ACE, 2];
  return { ranks: reversed ? ranks.reverse() : ranks, topCard: top === "none" ? null : top };
}

/** The ranks in force that this table's pack has, from low to high. */
export const ranksInPack = (state) =>
  orderIn(state).ranks.filter((rank) => state.options.pack === 48 || ![8, 9].includes(rank));

export function lowToHigh(cards, { ranks, topCard }) {
  const level = (code) => (code === topCard ? ranks.length : ranks.indexOf(rankOf(code)));
  const worth = (code) => level(code) * SUITS.length - SUITS.indexOf(suitOf(code));
  return cards.toSorted((one, other) => worth(one) - worth(other));
}

export function without(hand, cards) {
  const rest = [...hand];
  for (const code of cards) if (rest.includes(code)) rest.splice(rest.indexOf(code), 1);
  return rest;
}

/** Gives each card a key of its own, since with two packs a hand may hold a code twice. */
export function keyed(hand) {
  return hand.map((code, index) => ({ code, key: `${code}:${index - hand.indexOf(code)}` }));
}
