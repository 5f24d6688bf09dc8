// The shuffle of docs/fair-deals.md, worked out again in the reader's own browser.

const ascii = (text) => new TextEncoder().encode(text);
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const toHex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const sha256 = (hex) => crypto.subtle.digest("SHA-256", fromHex(hex));
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Whether each part holds: `{commitment, seats, deals: [...]}`. */
export async function checkProof({ commitment, secret, seeds, joined }, pack, deals) {
  const key = await crypto.subtle.importKey(
    "raw",
    await sha256(secret + seeds.join("")),
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign"],
  );
  const seats = joined.length;
  const checkDeal = async (dealt, index) => {
    const hands = Array.from({ length: seats }, () => []);
    const cards = await shuffled(key, [...pack].sort(), index + 1);
    cards.forEach((card, place) => hands[(index + place) % seats].push(card));
    return same(hands, dealt);
  };
  return {
    commitment: toHex(await sha256(secret)) === commitment,
    seats: same(await shuffled(key, joined, "seats"), [...joined.keys()]),
    deals: await Promise.all(deals.map(checkDeal)),
  };
}

async function shuffled(key, items, label) {
  const weigh = async (item, index) => {
    const weight = await crypto.subtle.sign("HMAC", key, ascii(`${label}:${index}`));
    return { item, weight: toHex(weight) };
  };
  const weighed = await Promise.all(items.map(weigh));
  return weighed.sort((one, other) => (one.weight < other.weight ? -1 : 1)).map(({ item }) => item);
}
