// What a viewer knows of a President match, folded from its events.

import { changed, reducer, startCommon } from "../board/state.js";
import { lowToHigh, orderIn, without } from "./cards.js";

const HANDS_PER_MULTIPLIER = 3;

export function start(header) {
  return {
    ...startCommon(header),
    hands: header.players.map(() => null), // null where the viewer cannot see one
    scores: header.players.map(() => 0),
    handNumber: 0,
    multiplier: 1,
    posts: [], // the finishing order of the last complete hand
    finished: [],
    exchange: [], // this hand's tributes and gifts
    trick: [],
    trickNumber: 0, // counted through the whole match, as the server counts it
    tricks: [], // this hand's earlier ones: {taker, turns, event}
    reversed: false, // by a revolution
    skip: null, // the skip that the last play caused
    sheet: [], // the score event of each complete hand
  };
}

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

function reordered({ options, hands }, reversed) {
  const order = orderIn({ options, reversed });
  return { reversed, hands: hands.map((hand) => hand && lowToHigh(hand, order)) };
}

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

/** The play to beat, if there is one. */
export const topPlay = (state) => state.trick.findLast((turn) => turn.cards);

/** The seats that have no more turns in this trick because they passed. */
export const lockedOut = ({ options, trick }) =>
  options.passing === "final" ? trick.filter((turn) => !turn.cards).map(({ seat }) => seat) : [];

/** The score of the hand that has just ended, until the next deal. */
export const summary = (state) => state.sheet[state.handNumber - 1];

/** From the tribute until the first lead. */
export const inExchange = (state) =>
  state.exchange.length > 0 && !state.trick.length && !state.tricks.length;

/** The tribute for which `seat` has still to give cards back. */
export function owed(state, seat) {
  if (state.exchange.some((each) => each.type === "give" && each.seat === seat)) return undefined;
  return state.exchange.find((each) => each.type === "tribute" && each.to === seat);
}

/** The event that a move of the player's own will become. */
export const foresee = (state, move) => ({ ...move, to: owed(state, move.seat)?.seat });
