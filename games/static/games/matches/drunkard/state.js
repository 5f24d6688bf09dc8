// What a viewer knows of a Drunkard match, folded from its events.

import { changed, reducer, startCommon } from "../board/state.js";

export function start(header) {
  return {
    ...startCommon(header),
    piles: null, // known only from a record's open deal; top card first
    table: [], // the flips and drops of this battle
    tied: [], // who is in the present round of a dispute
    showing: {}, // by seat, the cards flipped in this round
    disputes: 0,
    battles: 0,
    // The last battle, which links to the one before: a long match copies no list.
    last: null,
    dealt: null,
  };
}

export const advance = reducer({
  deal(state, { cards = null, counts = cards.map((pile) => pile.length) }) {
    return { piles: cards, counts, dealt: counts };
  },
  flip: (state, event) => ({
    ...lay(state, event, event.down + 1),
    showing: { ...state.showing, [event.seat]: event.card },
  }),
  drop: (state, event) => lay(state, event, event.down),
  dispute: (state, { seats }) => ({ tied: seats, showing: {}, disputes: state.disputes + 1 }),
  battle(state, { winner, laid, taken, out, shed }) {
    const counts = changed(state.counts, winner, (count) => count + taken.length);
    const battles = state.battles + 1;
    return {
      counts,
      battles,
      piles: state.piles && changed(state.piles, winner, (pile) => [...pile, ...taken]),
      table: [],
      tied: [],
      showing: {},
      disputes: 0,
      out: [...state.out, ...out].sort((one, other) => one - other),
      last: {
        number: battles,
        winner,
        laid,
        taken,
        shed,
        lowOverAce: lowOverAce(state.showing, winner),
        counts,
        table: state.table,
        before: state.last,
      },
    };
  },
});

/** The winner's card, if it took the battle only because the lowest rank beats the ace. */
function lowOverAce(showing, winner) {
  const aceShows = Object.values(showing).some((code) => code?.startsWith("A"));
  return aceShows && !/^[AX]/.test(showing[winner]) ? showing[winner] : null;
}

function lay(state, event, size) {
  return {
    counts: changed(state.counts, event.seat, (count) => count - size),
    piles: state.piles && changed(state.piles, event.seat, (pile) => pile.slice(size)),
    table: [...state.table, event],
  };
}

/** Whether the aim is to get rid of the cards. */
export const sheds = ({ options }) => options.aim === "shed";

/** The finished battles, latest first. */
export function* battlesOf(state) {
  for (let battle = state.last; battle; battle = battle.before) yield battle;
}

/** The event that the player's own flip will become, but for the card that only the server knows. */
export function foresee({ disputes, options, counts }, move) {
  const down = disputes ? Math.min(options.face_down, counts[move.seat] - 1) : 0;
  return { ...move, down, card: null };
}
