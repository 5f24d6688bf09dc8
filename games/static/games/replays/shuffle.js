// The shuffle of docs/fair-deals.md, worked out again in the reader's own browser.

import { hmac, sha256 } from "./sha256.js";

const ascii = (text) => new TextEncoder().encode(text);
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Whether each part holds: `{commitment, seats, deals: [...]}`. */
export function checkProof({ commitment, secret, seeds, joined }, pack, deals) {
  const key = sha256(fromHex(secret + seeds.join("")));
  const seats = joined.length;
  const checkDeal = (dealt, index) => {
    const hands = Array.from({ length: seats }, () => []);
    const cards = shuffled(key, [...pack].sort(), index + 1);
    cards.forEach((card, place) => hands[(index + place) % seats].push(card));
    return same(hands, dealt);
  };
  return {
    commitment: toHex(sha256(fromHex(secret))) === commitment,
    seats: same(shuffled(key, joined, "seats"), [...joined.keys()]),
    deals: deals.map(checkDeal),
  };
}

function shuffled(key, items, label) {
  return items
    .map((item, index) => ({ item, weight: toHex(hmac(key, ascii(`${label}:${index}`))) }))
    .sort((one, other) => (one.weight < other.weight ? -1 : 1))
    .map(({ item }) => item);
}
