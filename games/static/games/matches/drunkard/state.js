// What a viewer knows of a Drunkard match, folded from its events.

import { changed, reducer, startCommon } from "../board/state.js";

/** @import { Header } from "../types.js" */
/** @import { Drop, DrunkardEvent, Flip, Options, State } from "./types.js" */

/** @param {Header<Options>} header @returns {State} */
export function start(header) {
  return {
    ...startCommon(header),
    piles: null,
    table: [],
    tied: [],
    faceUp: {},
    disputes: 0,
    battles: 0,
    last: null,
    dealt: null,
  };
}

/** @type {(state: State, event: DrunkardEvent) => State} */
export const advance = reducer({
  deal(state, event) {
    const counts = "cards" in event ? event.cards.map((pile) => pile.length) : event.counts;
    return { piles: "cards" in event ? event.cards : null, counts, dealt: counts };
  },
  flip: (state, event) => ({
    ...lay(state, event, event.down + 1),
    faceUp: { ...state.faceUp, [event.seat]: event.card },
  }),
  drop: (state, event) => lay(state, event, event.down),
  dispute: (state, { seats }) => ({ tied: seats, faceUp: {}, disputes: state.disputes + 1 }),
  battle(state, { winner, laid, taken, out, shed }) {
    const counts = changed(state.counts, winner, (count) => count + taken.length);
    const battles = state.battles + 1;
    return {
      counts,
      battles,
      piles: state.piles && changed(state.piles, winner, (pile) => [...pile, ...taken]),
      table: [],
      tied: [],
      faceUp: {},
      disputes: 0,
      out: [...state.out, ...out].sort((one, other) => one - other),
      last: {
        number: battles,
        winner,
        laid,
        taken,
        shed,
        lowOverAce: lowOverAce(state.faceUp, winner),
        counts,
        table: state.table,
        before: state.last,
      },
    };
  },
});

/**
 * Returns the winner's card, if it took the battle only because the lowest rank beats the ace.
 * @param {State["faceUp"]} faceUp
 * @param {number | null} winner
 */
function lowOverAce(faceUp, winner) {
  const aceShows = Object.values(faceUp).some((code) => code?.startsWith("A"));
  const card = winner === null ? null : faceUp[winner];
  return aceShows && card && !/^[AX]/.test(card) ? card : null;
}

/** @param {State} state @param {Flip | Drop} event @param {number} size */
function lay(state, event, size) {
  return {
    counts: changed(state.counts, event.seat, (count) => count - size),
    piles: state.piles && changed(state.piles, event.seat, (pile) => pile.slice(size)),
    table: [...state.table, event],
  };
}

/**
 * Says whether the aim is to get rid of the cards.
 * @param {State} state
 */
export const sheds = ({ options }) => options.aim === "shed";

/**
 * Yields the finished battles, latest first.
 * @param {State} state
 */
export function* battlesOf(state) {
  for (let battle = state.last; battle; battle = battle.before) yield battle;
}

/**
 * Only the server knows which card the player's own flip will show.
 * @param {State} state
 * @param {{ seat: number }} move
 * @returns {Flip}
 */
export function foresee({ disputes, options, counts }, { seat }) {
  const down = disputes ? Math.min(options.face_down, counts[seat] - 1) : 0;
  return { type: "flip", seat, down, card: null };
}
