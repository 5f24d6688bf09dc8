// What a viewer knows of a President match, folded from its events.

import { changed, reducer, startCommon } from "../board/state.js";
import { lowToHigh, without } from "./cards.js";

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
    tricks: [], // this hand's earlier ones: {taker, turns}
    sheet: [], // the score event of each complete hand
  };
}

export const advance = reducer({
  deal: (state, { cards, counts }) => ({
    hands: cards.map((hand) => (hand.length ? lowToHigh(hand) : null)),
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
  }),
  pass: (state, event) => ({ trick: [...state.trick, event] }),
  out: (state, { seat }) => ({ finished: [...state.finished, seat] }),
  trick: (state, { seat }) => ({
    trick: [],
    trickNumber: state.trickNumber + 1,
    tricks: [...state.tricks, { taker: seat, turns: state.trick }],
  }),
  score: (state, event) => ({
    scores: event.scores,
    posts: event.order,
    finished: event.order,
    trick: [],
    trickNumber: state.trickNumber + 1,
    tricks: [...state.tricks, { taker: null, turns: state.trick }],
    sheet: [...state.sheet, event],
  }),
});

function transfer(state, event) {
  const { seat, to, cards = [], count = cards.length } = event;
  const given = changed(state.hands, seat, (hand) => hand && without(hand, cards));
  const fewer = changed(state.counts, seat, (held) => held - count);
  return {
    hands: changed(given, to, (hand) => hand && lowToHigh([...hand, ...cards])),
    counts: changed(fewer, to, (held) => held + count),
    exchange: [...state.exchange, { ...event, count }],
  };
}

/** The play to beat, if there is one. */
export const topPlay = (state) => state.trick.findLast((turn) => turn.cards);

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
