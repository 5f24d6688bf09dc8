import { required } from "../../site/dom.js";
import { fill, listOf } from "../../site/text.js";
import { describeCommon, withTimeout } from "../words.js";

/** @import { Scene } from "../types.js" */
/** @import { Battle, Dispute, DrunkardEvent, Flip, State } from "./types.js" */

/** @param {string} rank */
function rankName(rank) {
  /** @type {Record<string, string>} */
  const names = {
    2: pgettext("French card", "two"),
    3: pgettext("French card", "three"),
    4: pgettext("French card", "four"),
    5: pgettext("French card", "five"),
    6: pgettext("French card", "six"),
    7: pgettext("French card", "seven"),
    8: pgettext("French card", "eight"),
    9: pgettext("French card", "nine"),
    10: pgettext("French card", "ten"),
    J: pgettext("French card", "jack"),
    Q: pgettext("French card", "queen"),
    K: pgettext("French card", "king"),
    A: pgettext("French card", "ace"),
  };
  return names[rank];
}

/** @param {string} code */
export function cardName(code) {
  if (code === "XR") return gettext("red joker");
  if (code === "XB") return gettext("black joker");
  /** @type {Record<string, string>} */
  const templates = {
    S: gettext("%(rank)s of spades"),
    H: gettext("%(rank)s of hearts"),
    D: gettext("%(rank)s of diamonds"),
    C: pgettext("French suit", "%(rank)s of clubs"),
  };
  return fill(templates[code.slice(-1)], { rank: rankName(code.slice(0, -1)) });
}

/**
 * With the `state` after it, a battle also says why an ace was beaten.
 * @param {DrunkardEvent} event
 * @param {Scene} scene
 * @param {State} [state]
 */
export function describe(event, { players }, state) {
  const names = players.map((player) => player.name);
  const name = "seat" in event ? names[event.seat] : "";
  switch (event.type) {
    case "deal":
      return gettext("The cards are dealt");
    case "flip":
      return withTimeout(event, describeFlip(event, name));
    case "dispute":
      return describeDispute(event, names);
    case "drop":
      return fill(gettext("%(name)s has too few cards to go on"), { name });
    case "battle":
      return [
        describeWin(state?.last?.taken === event.taken ? state.last : event, names),
        ...event.out.map((seat) => describeOut(event, names[seat])),
      ].join(". ");
    default:
      return describeCommon(event, names);
  }
}

/**
 * Says in one line who took how many of several battles.
 * @param {DrunkardEvent[]} events
 * @param {Scene} scene
 */
export function sumUp(events, { players }) {
  const battles = events.filter((event) => event.type === "battle");
  if (battles.length < 2) return null;
  /** @param {number} seat */
  const taken = (seat) => battles.filter(({ winner }) => winner === seat).length;
  const tally = players.map(({ name }, seat) => `${name} ${taken(seat)}`).join(", ");
  return fill(gettext("Battles taken: %(tally)s"), { tally });
}

/**
 * @param {Pick<Battle, "winner" | "taken" | "shed"> & { lowOverAce?: string | null }} battle
 * @param {string[]} names
 */
export function describeWin({ winner, taken, shed, lowOverAce }, names) {
  if (winner === null) return gettext("Nobody takes the cards, and they leave the game");
  const count = taken.length;
  const text = shed
    ? ngettext("%(name)s has to take %(count)s card", "%(name)s has to take %(count)s cards", count)
    : ngettext("%(name)s takes %(count)s card", "%(name)s takes %(count)s cards", count);
  const outcome = fill(text, { name: names[winner], count });
  if (!lowOverAce) return outcome;
  const rank = rankName(lowOverAce.slice(0, -1));
  return fill(gettext("The %(rank)s beats the ace: %(outcome)s"), { rank, outcome });
}

/** @param {Dispute} dispute @param {string[]} names */
function describeDispute({ seats, tied }, names) {
  const template = tied
    ? gettext("A tie (%(names)s): everyone joins the dispute")
    : gettext("A dispute between %(names)s");
  return fill(template, { names: listOf((tied ?? seats).map((seat) => names[seat])) });
}

/** @param {Battle} battle @param {string} name */
function describeOut({ shed }, name) {
  const template = shed ? gettext("%(name)s is rid of every card") : gettext("%(name)s is out");
  return fill(template, { name });
}

/** @param {Flip} flip @param {string} name */
function describeFlip({ card, down }, name) {
  const template = down
    ? gettext("%(name)s lays %(down)s face down and flips the %(card)s")
    : gettext("%(name)s flips the %(card)s");
  return fill(template, { name, down, card: cardName(required(card)) });
}
