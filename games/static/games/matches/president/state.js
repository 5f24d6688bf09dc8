// What a viewer knows of a President match, folded from its events.

import { changed, reducer, startCommon } from "../board/state.js";
import { lowToHigh, orderIn, without } from "./cards.js";

/** @import { Header, Move } from "../types.js" */
/** @import { Options, PresidentEvent, Score, State, Transfer } from "./types.js" */

const HANDS_PER_MULTIPLIER = 3;

/** @param {Header<Options>} header @returns {State} */
export function start(header) {
  return {
    ...startCommon(header),
    hands: header.players.map(() => null),
    scores: header.players.map(() => 0),
    handNumber: 0,
    multiplier: 1,
    posts: [],
    finished: [],
    exchange: [],
    trick: [],
    trickNumber: 0,
    tricks: [],
    reversed: false,
    skip: null,
    sheet: [],
  };
}

/** @type {(state: State, event: PresidentEvent) => State} */
export const advance = reducer({
  deal: (state, { cards, counts }) => ({
    hands: cards.map((hand) => (hand.length ? lowToHigh(hand, orderIn(state)) : null)),
    counts: counts ?? cards.map((hand) => hand.length),
    handNumber: state.handNumber + 1,
    multiplier: Math.floor(state.handNumber / HANDS_PER_MULTIPLIER) + 1,
    finished: [],
    exchange: [],
    tricks: [],
  }),
  tribute: transfer,
  give: transfer,
  play: (state, event) => ({
    hands: changed(state.hands, event.seat, (hand) => hand && without(hand, event.cards)),
    counts: changed(state.counts, event.seat, (count) => count - event.cards.length),
    trick: [...state.trick, event],
    skip: null,
  }),
  pass: (state, event) => ({ trick: [...state.trick, event] }),
  skip: (state, skip) => ({ skip }),
  revolution: (state, { reversed }) => reordered(state, reversed),
  out: (state, { seat }) => ({ finished: [...state.finished, seat] }),
  trick: (state, event) => ({
    trick: [],
    trickNumber: state.trickNumber + 1,
    tricks: [...state.tricks, { taker: event.seat, turns: state.trick, event }],
  }),
  score: (state, event) => ({
    ...reordered(state, false),
    skip: null,
    scores: event.scores,
    posts: event.order,
    finished: event.order,
    trick: [],
    trickNumber: state.trickNumber + 1,
    tricks: [...state.tricks, { taker: null, turns: state.trick }],
    sheet: [...state.sheet, event],
  }),
});

/** @param {State} state @param {boolean} reversed */
function reordered({ options, hands }, reversed) {
  const order = orderIn({ options, reversed });
  return { reversed, hands: hands.map((hand) => hand && lowToHigh(hand, order)) };
}

/** @param {State} state @param {Transfer} event */
function transfer(state, event) {
  const { seat, to, cards = [], count = cards.length } = event;
  const given = changed(state.hands, seat, (hand) => hand && without(hand, cards));
  const fewer = changed(state.counts, seat, (held) => held - count);
  return {
    hands: changed(given, to, (hand) => hand && lowToHigh([...hand, ...cards], orderIn(state))),
    counts: changed(fewer, to, (held) => held + count),
    exchange: [...state.exchange, { ...event, count }],
  };
}

/**
 * Returns the play to beat, if there is one.
 * @param {State} state
 */
export const topPlay = (state) => state.trick.findLast((turn) => turn.type === "play");

/**
 * Lists the seats that have no more turns in this trick because they passed.
 * @param {State} state
 */
export const lockedOut = ({ trick }) =>
  trick.filter((turn) => turn.type === "pass" && turn.final).map(({ seat }) => seat);

/**
 * Returns the score of the hand that has just ended, until the next deal.
 * @param {State} state
 * @returns {Score | undefined}
 */
export const summary = (state) => state.sheet[state.handNumber - 1];

/**
 * The exchange lasts from the tribute until the first lead.
 * @param {State} state
 */
export const inExchange = (state) =>
  state.exchange.length > 0 && !state.trick.length && !state.tricks.length;

/**
 * Returns the tribute for which `seat` has still to give cards back.
 * @param {State} state
 * @param {number} seat
 */
export function owed(state, seat) {
  if (state.exchange.some((each) => each.type === "give" && each.seat === seat)) return undefined;
  return state.exchange.find((each) => each.type === "tribute" && each.to === seat);
}

/** @param {State} state @param {Move & { seat: number }} move @returns {PresidentEvent} */
export function foresee(state, { seat, cards }) {
  const tribute = owed(state, seat);
  if (!cards) return { type: "pass", seat };
  return tribute ? { type: "give", seat, to: tribute.seat, cards } : { type: "play", seat, cards };
}
