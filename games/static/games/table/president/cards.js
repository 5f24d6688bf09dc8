// The Spanish pack in President's order.

const SUITS = "oceb";

export const RANKS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 2];
export const TWO_OF_GOLDS = "2o";

export const rankOf = (code) => parseInt(code, 10);
export const suitOf = (code) => code.at(-1);

const worth = (code) => RANKS.indexOf(rankOf(code)) * SUITS.length - SUITS.indexOf(suitOf(code));

export const lowToHigh = (cards) => cards.toSorted((one, other) => worth(one) - worth(other));

export function without(hand, cards) {
  const rest = [...hand];
  for (const code of cards) if (rest.includes(code)) rest.splice(rest.indexOf(code), 1);
  return rest;
}

/** Gives each card a key of its own, since with two packs a hand may hold a code twice. */
export function keyed(hand) {
  return hand.map((code, index) => ({ code, key: `${code}:${index - hand.indexOf(code)}` }));
}
