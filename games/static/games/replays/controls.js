// The buttons, the scrubber and the keys that move the cursor.

import { html, setAttributes } from "../site/dom.js";
import { fill } from "../site/text.js";

const stopsOf = ({ type, also = [] }) => [type, ...also];

export function wireControls(root, { cursor, timeline, jumps }) {
  const { first, last } = timeline;
  const [scrubber, speed, play] = ["scrubber", "speed", "play"].map((id) =>
    root.querySelector(`#${id}`),
  );
  // Each button, with where it would lead from here: nowhere greys it out.
  const targets = new Map([
    [root.querySelector("#first"), () => first],
    [root.querySelector("#previous"), () => Math.max(first, cursor.seq - 1)],
    [root.querySelector("#next"), () => Math.min(last, cursor.seq + 1)],
    [root.querySelector("#last"), () => last],
  ]);
  for (const jump of jumps) {
    const { label, back, forward } = jump;
    const button = (name, direction, sign) => {
      const element = html("button.button.small", { "aria-label": name, title: name }, sign);
      targets.set(element, () => timeline.find(stopsOf(jump), cursor.seq, direction) ?? cursor.seq);
      return element;
    };
    const pair = [button(back, -1, "‹"), html("span", label), button(forward, 1, "›")];
    root.querySelector("#jumps").append(html("div.replay-jump", pair));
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
    for (const [button, target] of targets) button.ariaDisabled = target() === cursor.seq;
    play.classList.toggle("is-playing", cursor.playing);
    play.ariaLabel = play.title = cursor.playing ? gettext("Pause") : pgettext("replay", "Play");
    scrubber.value = cursor.seq;
    scrubber.ariaValueText = fill(gettext("Event %(seq)s of %(last)s"), { seq: cursor.seq, last });
  });
}

export function wireKeys(root, { cursor, timeline, jumps: [small, large] }) {
  const [speed, sight] = [root.querySelector("#speed"), root.querySelector("#sight")];
  // Letters go by their place on the keyboard, so that they work in any layout.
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
    const shifted = event.shiftKey && actions[`Shift+${event.key}`];
    const action = shifted || actions[event.key] || actions[event.code];
    if (!action || isMeantForSomethingElse(event)) return;
    event.preventDefault();
    action();
  });
}

function choose(select, index) {
  if (!select.options[index]) return;
  select.selectedIndex = index;
  select.dispatchEvent(new Event("change"));
}

function isMeantForSomethingElse({ target, key, altKey, ctrlKey, metaKey, defaultPrevented }) {
  if (altKey || ctrlKey || metaKey || defaultPrevented) return true;
  if (key === " " && target.closest("button, summary")) return true;
  // A list keeps the focus once a choice is made, and would take ← and → for another choice.
  if (target.matches("#speed, #sight")) return key === " ";
  return Boolean(target.closest("dialog, select, textarea, input:not([type=range])"));
}
