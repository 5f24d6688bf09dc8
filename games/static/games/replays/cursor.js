// Where the replay stands, and its running by itself.

const SHORTEST_PAUSE_MS = 500;
const INTERVAL_MS = 3000;
const FASTEST_WITH_MOTION = 2;

export function createCursor(game, timeline) {
  const listeners = [];
  let timer = null;

  const cursor = {
    seq: timeline.first,
    speed: 1,
    get playing() {
      return timer !== null;
    },

    /** `listener({animate})` hears of every change of position, and of playing or pausing. */
    listen: (listener) => listeners.push(listener),
    seek(seq) {
      stop();
      moveTo(seq);
    },
    step: (by) => cursor.seek(cursor.seq + by),
    jump: (types, direction) => cursor.seek(timeline.find(types, cursor.seq, direction) ?? cursor.seq),
    toggle() {
      if (cursor.playing) return cursor.seek(cursor.seq);
      run(cursor.seq === timeline.last ? timeline.first : cursor.seq + 1);
    },
  };

  function moveTo(wanted) {
    const seq = Math.max(timeline.first, Math.min(timeline.last, wanted));
    const calm = !cursor.playing || cursor.speed <= FASTEST_WITH_MOTION;
    const animate = calm && seq === cursor.seq + 1;
    cursor.seq = seq;
    for (const listener of listeners) listener({ animate });
  }

  function run(seq) {
    timer = seq < timeline.last ? setTimeout(run, pauseAt(seq) / cursor.speed, seq + 1) : null;
    moveTo(seq);
  }

  function pauseAt(seq) {
    const [state, next] = [timeline.stateAt(seq), timeline.events[seq]];
    if (game.isInterval(state, next)) return INTERVAL_MS;
    return Math.max(SHORTEST_PAUSE_MS, 2 * game.pause(state, next));
  }

  function stop() {
    clearTimeout(timer);
    timer = null;
  }

  return cursor;
}
