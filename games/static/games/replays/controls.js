// The buttons, the scrubber and the keys that move the cursor.

import { closest, find, html, setAttributes } from "../site/dom.js";
import { fill } from "../site/text.js";

/** @import { Jump } from "../matches/types.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Timeline } from "./timeline.js" */

/** @param {Jump} jump */
const stopsOf = ({ type, also = [] }) => [type, ...also];

/** @param {HTMLElement} root @param {{ cursor: Cursor, timeline: Timeline, jumps: Jump[] }} parts */
export function wireControls(root, { cursor, timeline, jumps }) {
  const { first, last } = timeline;
  const scrubber = find(root, "#scrubber", HTMLInputElement);
  const speed = find(root, "#speed", HTMLSelectElement);
  const play = find(root, "#play");
  // Each button, with where it would lead from here: nowhere greys it out.
  const targets = new Map([
    [find(root, "#first"), () => first],
    [find(root, "#previous"), () => Math.max(first, cursor.seq - 1)],
    [find(root, "#next"), () => Math.min(last, cursor.seq + 1)],
    [find(root, "#last"), () => last],
  ]);
  for (const jump of jumps) {
    const { label, back, forward } = jump;
    /** @param {string} name @param {1 | -1} direction @param {string} sign */
    const button = (name, direction, sign) => {
      const element = html("button.button.small", { "aria-label": name, title: name }, sign);
      targets.set(element, () => timeline.find(stopsOf(jump), cursor.seq, direction) ?? cursor.seq);
      return element;
    };
    const pair = [button(back, -1, "‹"), html("span", label), button(forward, 1, "›")];
    find(root, "#jumps").append(html("div.replay-jump", pair));
  }
  for (const [button, target] of targets) {
    button.addEventListener("click", () => cursor.seek(target()));
  }
  play.addEventListener("click", cursor.toggle);
  setAttributes(scrubber, { min: first, max: last });
  scrubber.addEventListener("input", () => cursor.seek(scrubber.valueAsNumber));
  const takeSpeed = () => (cursor.speed = Number(speed.value));
  speed.addEventListener("change", takeSpeed);
  takeSpeed(); // a reload may have restored the choice

  cursor.listen(() => {
    // Not `disabled`, which would throw the keyboard's focus off the button.
    for (const [button, target] of targets) button.ariaDisabled = String(target() === cursor.seq);
    play.classList.toggle("is-playing", cursor.playing);
    play.ariaLabel = play.title = cursor.playing ? gettext("Pause") : pgettext("replay", "Play");
    scrubber.valueAsNumber = cursor.seq;
    scrubber.ariaValueText = fill(gettext("Event %(seq)s of %(last)s"), { seq: cursor.seq, last });
  });
}

/** @param {HTMLElement} root @param {{ cursor: Cursor, timeline: Timeline, jumps: Jump[] }} parts */
export function wireKeys(root, { cursor, timeline, jumps: [small, large] }) {
  const [speed, sight] = ["#speed", "#sight"].map((id) => find(root, id, HTMLSelectElement));
  // Letters go by their place on the keyboard, so that they work in any layout.
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => cursor.step(-1),
    ArrowRight: () => cursor.step(1),
    "Shift+ArrowLeft": () => cursor.jump(stopsOf(small), -1),
    "Shift+ArrowRight": () => cursor.jump(stopsOf(small), 1),
    KeyP: () => cursor.jump(stopsOf(large), -1),
    KeyN: () => cursor.jump(stopsOf(large), 1),
    Home: () => cursor.seek(timeline.first),
    End: () => cursor.seek(timeline.last),
    " ": cursor.toggle,
    "-": () => choose(speed, speed.selectedIndex - 1),
    "+": () => choose(speed, speed.selectedIndex + 1),
    "=": () => choose(speed, speed.selectedIndex + 1),
    KeyV: () => choose(sight, (sight.selectedIndex + 1) % sight.length),
  };
  document.addEventListener("keydown", (event) => {
    if (closest(event.target, "#lent-table")) { // the coach's exercise has keys of its own
      if (event.key === "Escape" && !event.defaultPrevented) cursor.seek(cursor.seq);
      return;
    }
    const shifted = event.shiftKey && actions[`Shift+${event.key}`];
    const action = shifted || actions[event.key] || actions[event.code];
    if (!action || isMeantForSomethingElse(event)) return;
    event.preventDefault();
    action();
  });
}

/** @param {HTMLSelectElement} select @param {number} index */
function choose(select, index) {
  if (!select.options[index]) return;
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
}

/** @param {KeyboardEvent} event */
function isMeantForSomethingElse({ target, key, altKey, ctrlKey, metaKey, defaultPrevented }) {
  if (altKey || ctrlKey || metaKey || defaultPrevented) return true;
  if (key === " " && closest(target, "button, summary")) return true;
  // A list keeps the focus once a choice is made, and would take ← and → for another choice.
  if (closest(target, "#speed, #sight")) return key === " ";
  return Boolean(closest(target, "dialog, select, textarea, input:not([type=range])"));
}
