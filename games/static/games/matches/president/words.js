import { required } from "../../site/dom.js";
import { fill, listOf, numeral } from "../../site/text.js";
import { cardCount, describeCommon, withTimeout } from "../words.js";
import { rankOf, suitOf } from "./cards.js";

/** @import { Scene } from "../types.js" */
/** @import { Options, Pass, PresidentEvent, Transfer, Trick } from "./types.js" */

/** @param {number} rank */
export function rankName(rank) {
  /** @type {Record<number, string>} */
  const names = {
    1: pgettext("Spanish card", "ace"),
    2: pgettext("Spanish card", "two"),
    3: pgettext("Spanish card", "three"),
    4: pgettext("Spanish card", "four"),
    5: pgettext("Spanish card", "five"),
    6: pgettext("Spanish card", "six"),
    7: pgettext("Spanish card", "seven"),
    8: pgettext("Spanish card", "eight"),
    9: pgettext("Spanish card", "nine"),
    10: pgettext("Spanish card", "sota"),
    11: pgettext("Spanish card", "caballo"),
    12: pgettext("Spanish card", "rey"),
  };
  return names[rank];
}

/** @param {number} rank */
export function ranksName(rank) {
  /** @type {Record<number, string>} */
  const names = {
    1: pgettext("a pair of", "aces"),
    2: pgettext("a pair of", "twos"),
    3: pgettext("a pair of", "threes"),
    4: pgettext("a pair of", "fours"),
    5: pgettext("a pair of", "fives"),
    6: pgettext("a pair of", "sixes"),
    7: pgettext("a pair of", "sevens"),
    8: pgettext("a pair of", "eights"),
    9: pgettext("a pair of", "nines"),
    10: pgettext("a pair of", "sotas"),
    11: pgettext("a pair of", "caballos"),
    12: pgettext("a pair of", "reyes"),
  };
  return names[rank];
}

/** @param {string} code */
export function cardName(code) {
  /** @type {Record<string, string>} */
  const templates = {
    o: gettext("%(rank)s of golds"),
    c: gettext("%(rank)s of cups"),
    e: gettext("%(rank)s of swords"),
    b: pgettext("Spanish suit", "%(rank)s of clubs"),
  };
  return fill(templates[suitOf(code)], { rank: rankName(rankOf(code)) });
}

/** @param {string} code */
const theCard = (code) => fill(gettext("the %(card)s"), { card: cardName(code) });

/** @param {string[]} cards */
export const cardsName = (cards) => listOf(cards.map(theCard));

/**
 * Names one to four cards of one rank: "a pair of sevens".
 * @param {string[]} cards
 */
export function setName(cards) {
  if (cards.length === 1) return theCard(cards[0]);
  /** @type {Record<number, string>} */
  const templates = {
    2: gettext("a pair of %(ranks)s"),
    3: gettext("three %(ranks)s"),
    4: gettext("four %(ranks)s"),
  };
  return fill(templates[cards.length], { ranks: ranksName(rankOf(cards[0])) });
}

/**
 * Names the post that `seat` holds by a finishing order, if it holds one.
 * @param {number[]} order
 * @param {number} seat
 * @param {Options} options
 */
export function postName(order, seat, options) {
  const polite = isPolite(options);
  const place = order.indexOf(seat);
  if (place < 0) return null;
  if (place === 0) return pgettext("post", "President");
  if (place === order.length - 1) return polite ? gettext("Pauper") : gettext("Comemierda");
  if (order.length < 4) return null;
  if (place === 1) return gettext("Vice-president");
  if (place < order.length - 2) return null;
  return polite ? gettext("Vice-pauper") : gettext("Vice-comemierda");
}

/**
 * Returns the cards of a transfer, if they show in this scene.
 * @param {Omit<Transfer, "type">} transfer
 * @param {Scene} scene
 */
export const cardsSeen = ({ seat, to, cards }, { viewpoint, open }) =>
  open || viewpoint === seat || viewpoint === to ? cards : undefined;

/** @param {PresidentEvent} event @param {Scene} scene @returns {string} */
export function describe(event, scene) {
  const names = scene.players.map((player) => player.name);
  const name = "seat" in event ? names[event.seat] : "";
  switch (event.type) {
    case "deal":
      return gettext("The cards are dealt");
    case "play":
      return withTimeout(
        event,
        fill(gettext("%(name)s plays %(cards)s"), { name, cards: setName(event.cards) }),
      );
    case "pass":
      return withTimeout(event, describePass(event, name));
    case "skip":
      return fill(gettext("%(name)s is skipped: %(by)s played an equal rank"), {
        name,
        by: names[event.by],
      });
    case "revolution":
      return event.reversed
        ? gettext("Revolution: the order of the ranks is reversed")
        : gettext("Revolution: the order of the ranks is restored");
    case "tribute":
    case "give":
      return withTimeout(event, describeTransfer(event, names, scene));
    case "trick":
      return describeTrick(event, name);
    case "out":
      return fill(gettext("%(name)s finishes in place %(place)s"), { name, place: event.place });
    case "score":
      return fill(gettext("Scores after hand %(number)s: %(scores)s"), {
        number: event.hand_number,
        scores: names.map((each, seat) => `${each}: ${numeral(event.scores[seat])}`).join(", "),
      });
    default:
      return describeCommon(event, names);
  }
}

/** @param {Pass} pass @param {string} name */
function describePass({ final }, name) {
  const template = final
    ? gettext("%(name)s passes, and is out of this trick")
    : gettext("%(name)s passes");
  return fill(template, { name });
}

/** @param {Trick} trick @param {string} name */
function describeTrick({ cut, top_card: topCard }, name) {
  if (cut) {
    return fill(gettext("The %(rank)s cuts: %(name)s takes the trick"), {
      name,
      rank: rankName(cut),
    });
  }
  if (!topCard) return fill(gettext("%(name)s takes the trick"), { name });
  return fill(gettext("%(name)s takes the trick with the top card, %(card)s"), {
    name,
    card: theCard(topCard),
  });
}

/** @param {Transfer} event @param {string[]} names @param {Scene} scene */
function describeTransfer(event, names, scene) {
  const template =
    event.type === "tribute"
      ? gettext("%(name)s pays %(cards)s to %(to)s")
      : gettext("%(name)s gives %(cards)s back to %(to)s");
  const seen = cardsSeen(event, scene);
  const cards = seen ? cardsName(seen) : cardCount(event.count ?? required(event.cards).length);
  return fill(template, { name: names[event.seat], to: names[event.to], cards });
}

/** @param {Options} options */
const isPolite = ({ titles }) => titles === "polite" || "polite" in document.documentElement.dataset;

/** @param {Options} options */
export const aboutLastPost = (options) =>
  !isPolite(options) && gettext("Comemierda, “dung-eater”, is the rude Spanish name for whoever comes last.");
