// Whether anyone is looking at this page. If not, the site writes to its player instead.

const UNTOUCHED_MS = 2 * 60 * 1000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel", "focus"];

/** Calls `changed()` whenever the answer of the function that it returns has changed. */
export function watchAttention(changed) {
  let watching = !document.hidden;
  let timer;

  function set(now) {
    if (now === watching) return;
    watching = now;
    changed();
  }

  function notice() {
    clearTimeout(timer);
    timer = setTimeout(set, UNTOUCHED_MS, false);
    set(!document.hidden);
  }

  for (const type of SIGNS_OF_LIFE) addEventListener(type, notice, { passive: true });
  document.addEventListener("visibilitychange", notice);
  notice();
  return () => watching;
}
