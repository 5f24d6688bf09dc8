// What a tap on a card selects. Selections are lists of the keys of a keyed hand.

import { rankOf } from "./cards.js";

const LARGEST_SET = 4;

/** In the exchange any `count` cards will do, and one too many lets go of the first. */
export function pickGift(selected, key, count) {
  return selected.includes(key)
    ? selected.filter((each) => each !== key)
    : [...selected, key].slice(-count);
}

/** One tap takes the whole rank, and further taps add or drop single cards. */
export function pickLead(hand, selected, key, topCard) {
  if (selected.includes(key)) return selected.filter((each) => each !== key);
  const same = sameRank(hand, key);
  if (selected.length && selected.every((each) => same.some((card) => card.key === each))) {
    return [...selected, key].slice(-LARGEST_SET);
  }
  // The top card is too dear to be taken along unasked.
  return pickAnswer(
    hand.filter((card) => card.code !== topCard || card.key === key),
    [],
    key,
    LARGEST_SET,
    topCard,
  );
}

/** One tap takes as many of the rank as the trick needs. */
export function pickAnswer(hand, selected, key, size, topCard) {
  if (selected.includes(key)) return [];
  if (hand.find((card) => card.key === key).code === topCard) return [key];
  const same = sameRank(hand, key).map((card) => card.key);
  return [...new Set([key, ...selected.filter((each) => same.includes(each)), ...same])].slice(
    0,
    size,
  );
}

function sameRank(hand, key) {
  const rank = rankOf(hand.find((card) => card.key === key).code);
  return hand.filter((card) => rankOf(card.code) === rank);
}
