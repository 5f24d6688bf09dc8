// Every position of a match, quick to reach: a state is kept every so many events.

/** @import { Game, Header, LoggedEvent, ReplayGuide } from "../matches/types.js" */

const STRIDE = 64;

/** @typedef {ReturnType<typeof createTimeline>} Timeline */

/**
 * `guide` is the game's own replay.js. Position `seq` is the one after that event.
 * @param {Game} game
 * @param {ReplayGuide} guide
 * @param {Header & { events: LoggedEvent[] }} match
 */
export function createTimeline(game, guide, { events, players, options }) {
  let state = game.start({ players, options });
  const kept = [state];
  /** @type {{ seq: number, values: number[] }[]} */
  const samples = [];
  events.forEach((event, index) => {
    state = game.advance(state, event);
    if ((index + 1) % STRIDE === 0) kept.push(state);
    if (index === 0 || guide.chart.changesWith(event)) {
      samples.push({ seq: index + 1, values: guide.chart.values(state) });
    }
  });

  return {
    events,
    samples,
    first: Math.min(1, events.length), // there is nothing to see before the first deal
    last: events.length,

    /** @param {number} seq */
    stateAt(seq) {
      const nearest = Math.floor(seq / STRIDE);
      return events.slice(nearest * STRIDE, seq).reduce(game.advance, kept[nearest]);
    },

    /**
     * Finds the next position in that direction that follows an event of these types, if any.
     * @param {string[]} types
     * @param {number} seq
     * @param {1 | -1} direction
     */
    find(types, seq, direction) {
      for (let at = seq + direction; at >= 1 && at <= events.length; at += direction) {
        if (types.includes(events[at - 1].type)) return at;
      }
      return null;
    },
  };
}
