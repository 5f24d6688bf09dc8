// Where the replay stands, and its running by itself.

/** @import { Game } from "../matches/types.js" */
/** @import { Timeline } from "./timeline.js" */

const SHORTEST_PAUSE_MS = 500;
const INTERVAL_MS = 3000;
const FASTEST_WITH_MOTION = 2;

/** @typedef {ReturnType<typeof createCursor>} Cursor */

/** @param {Game} game @param {Timeline} timeline */
export function createCursor(game, timeline) {
  /** @type {((change: { animate: boolean }) => void)[]} */
  const listeners = [];
  let timer = 0;

  const cursor = {
    seq: timeline.first,
    speed: 1,
    get playing() {
      return timer !== 0;
    },

    /**
     * The listener hears of every change of position, and of playing or pausing.
     * @param {(change: { animate: boolean }) => void} listener
     */
    listen: (listener) => listeners.push(listener),
    /** @param {number} seq */
    seek(seq) {
      stop();
      moveTo(seq);
    },
    /** @param {number} by */
    step: (by) => cursor.seek(cursor.seq + by),
    /** @param {string[]} types @param {1 | -1} direction */
    jump: (types, direction) => cursor.seek(timeline.find(types, cursor.seq, direction) ?? cursor.seq),
    toggle() {
      if (cursor.playing) return cursor.seek(cursor.seq);
      run(cursor.seq === timeline.last ? timeline.first : cursor.seq + 1);
    },
  };

  /** @param {number} wanted */
  function moveTo(wanted) {
    const seq = Math.max(timeline.first, Math.min(timeline.last, wanted));
    const calm = !cursor.playing || cursor.speed <= FASTEST_WITH_MOTION;
    const animate = calm && seq === cursor.seq + 1;
    cursor.seq = seq;
    for (const listener of listeners) listener({ animate });
  }

  /** @param {number} seq */
  function run(seq) {
    timer = seq < timeline.last ? setTimeout(run, pauseAt(seq) / cursor.speed, seq + 1) : 0;
    moveTo(seq);
  }

  /** @param {number} seq */
  function pauseAt(seq) {
    const [state, next] = [timeline.stateAt(seq), timeline.events[seq]];
    if (game.isInterval(state, next)) return INTERVAL_MS;
    return Math.max(SHORTEST_PAUSE_MS, 2 * game.pause(state, next));
  }

  function stop() {
    clearTimeout(timer);
    timer = 0;
  }

  return cursor;
}
