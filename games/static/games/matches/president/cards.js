// The Spanish pack and the order in which its cards rank.

/** @import { KeyedCard, Order, State } from "./types.js" */

export const SUITS = [..."oceb"];

const THREE_TO_ACE = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1];
export const TWO_OF_GOLDS = "2o";
export const LARGEST_SET = 4;

/** @param {string} code */
export const rankOf = (code) => parseInt(code, 10);
/** @param {string} code */
export const suitOf = (code) => code.slice(-1);

/**
 * Returns the order that is in force.
 * @param {Pick<State, "options" | "reversed">} state
 * @returns {Order}
 */
export function orderIn({ options: { twos, top_card: top = TWO_OF_GOLDS }, reversed }) {
  const ranks = twos === "low" ? [2, ...THREE_TO_ACE] : [...THREE_TO_ACE, 2];
  return { ranks: reversed ? ranks.reverse() : ranks, topCard: top === "none" ? null : top };
}

/**
 * Lists the ranks that this table's pack has, from low to high by the order in force.
 * @param {State} state
 */
export const ranksInPack = (state) =>
  orderIn(state).ranks.filter((rank) => state.options.pack === 48 || ![8, 9].includes(rank));

/** @param {string[]} cards @param {Order} order */
export function lowToHigh(cards, { ranks, topCard }) {
  /** @param {string} code */
  const level = (code) => (code === topCard ? ranks.length : ranks.indexOf(rankOf(code)));
  /** @param {string} code */
  const worth = (code) => level(code) * SUITS.length - SUITS.indexOf(suitOf(code));
  return cards.toSorted((one, other) => worth(one) - worth(other));
}

/** @param {string[]} hand @param {string[]} cards */
export function without(hand, cards) {
  const rest = [...hand];
  for (const code of cards) if (rest.includes(code)) rest.splice(rest.indexOf(code), 1);
  return rest;
}

/** @param {string} key */
export const codeOf = (key) => key.split(":")[0];

/**
 * Gives each card a key of its own, since with two packs a hand may hold a code twice.
 * @param {string[]} hand
 * @returns {KeyedCard[]}
 */
export function keyed(hand) {
  return hand.map((code, index) => ({ code, key: `${code}:${index - hand.indexOf(code)}` }));
}

/** @param {string[]} cards */
export const keysOf = (cards) => keyed(cards.toSorted()).map(({ key }) => key);
