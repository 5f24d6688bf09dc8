// Runs as a worker: a hidden tab's own timers slow to one a minute, and its ticket would lapse.

const BEAT_MS = 1000;

setInterval(() => postMessage("beat"), BEAT_MS);
