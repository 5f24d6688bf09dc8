// Every position of a match, quick to reach: a state is kept every so many events.

const STRIDE = 64;

/** `guide` is the game's own replay.js. Position `seq` is the one after that event. */
export function createTimeline(game, guide, { events, players, options }) {
  let state = game.start({ players, options });
  const kept = [state];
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

    stateAt(seq) {
      const nearest = Math.floor(seq / STRIDE);
      return events.slice(nearest * STRIDE, seq).reduce(game.advance, kept[nearest]);
    },

    /** The next position in `direction` (1 or -1) that follows an event of these types, if any. */
    find(types, seq, direction) {
      for (let at = seq + direction; at >= 1 && at <= events.length; at += direction) {
        if (types.includes(events[at - 1].type)) return at;
      }
      return null;
    },
  };
}
