// "Check the deals": the shuffle of docs/programmers/shuffle.md, worked out again in the reader's own browser.

import { html } from "../site/dom.js";
import { fill } from "../site/text.js";
import { hmac, sha256 } from "./sha256.js";
import { commitmentSeen, seedsSent } from "./witness.js";

/** @import { LoggedEvent } from "../matches/types.js" */
/** @import { Proof } from "./types.js" */
/** @typedef {{ cards?: unknown, stock?: string[] }} Deal */

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} output
 * @param {{ id: string | null, proof: Proof, pack: string[], events: LoggedEvent[] }} match
 */
export function wireDealCheck(button, output, { id, proof, pack, events }) {
  const deals = events.flatMap((event) => (event.type === "deal" && "cards" in event ? [event] : []));
  button.addEventListener("click", () => {
    const seen = commitmentSeen(id);
    const witness = {
      sameCommitment: seen ? seen === proof.commitment : null,
      ownSeed: seedsSent(proof.commitment).some((seed) => proof.seeds.includes(seed)),
    };
    output.replaceChildren(verdict(checkProof(proof, pack, deals), witness));
  });
}

/**
 * @param {ReturnType<typeof checkProof>} holds
 * @param {{ sameCommitment: boolean | null, ownSeed: boolean }} witness
 */
function verdict({ commitment, seats, deals }, { sameCommitment, ownSeed }) {
  /** @param {boolean} holds @param {number} index */
  const wrongDeal = (holds, index) =>
    !holds && fill(gettext("Deal %(number)s is not what the shuffle gives."), { number: index + 1 });
  const faults = [
    sameCommitment === false && gettext("The table showed this browser another commitment."),
    !commitment && gettext("The secret does not give the commitment."),
    !seats && gettext("The seats are not those that the shuffle gives."),
    ...deals.map(wrongDeal),
  ].filter(Boolean);
  if (faults.length) {
    const heading = html("strong", gettext("The proof fails."));
    return html("div.notice.error", heading, html("ul", faults.map((fault) => html("li", fault))));
  }
  const template = ngettext(
    "Your browser worked out the seats and %(count)s deal from the secret. They match.",
    "Your browser worked out the seats and all %(count)s deals from the secret. They match.",
    deals.length,
  );
  const findings = [
    fill(template, { count: deals.length }),
    sameCommitment && gettext("The commitment is the one that the table showed this browser."),
    ownSeed && gettext("The seed that this browser sent is part of the shuffle."),
  ];
  return html("p.notice.success", findings.filter(Boolean).join(" "));
}

/** @param {string} text */
const ascii = (text) => new TextEncoder().encode(text);
/** @param {string} hex */
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
/** @param {Uint8Array} bytes */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Says whether each part of the proof holds.
 * @param {Proof} proof
 * @param {string[]} pack
 * @param {Deal[]} deals
 */
function checkProof({ commitment, secret, seeds, joined }, pack, deals) {
  const key = sha256(fromHex(secret + seeds.join("")));
  const seats = joined.length;
  /** @param {Deal} deal @param {number} index */
  const checkDeal = ({ cards: dealt, stock = [] }, index) => {
    /** @type {string[][]} */
    const hands = Array.from({ length: seats }, () => []);
    const cards = shuffled(key, [...pack].sort(), index + 1);
    const rest = cards.splice(cards.length - stock.length);
    cards.forEach((card, place) => hands[(index + place) % seats].push(card));
    return same(hands, dealt) && same(rest, stock);
  };
  return {
    commitment: toHex(sha256(fromHex(secret))) === commitment,
    seats: same(shuffled(key, joined, "seats"), [...joined.keys()]),
    deals: deals.map(checkDeal),
  };
}

/**
 * @template T
 * @param {Uint8Array} key
 * @param {T[]} items
 * @param {string | number} label
 */
function shuffled(key, items, label) {
  return items
    .map((item, index) => ({ item, weight: toHex(hmac(key, ascii(`${label}:${index}`))) }))
    .sort((one, other) => (one.weight < other.weight ? -1 : 1))
    .map(({ item }) => item);
}
