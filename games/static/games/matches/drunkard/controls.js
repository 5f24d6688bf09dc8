// Flipping by tap or by Space, and having the page do it at a chosen speed.

import { closest, html, setAttributes } from "../../site/dom.js";
import { preference } from "../../site/preference.js";
import { fill } from "../../site/text.js";
import { pause } from "./board.js";

/** @import { Controls, Table } from "../types.js" */
/** @import { DrunkardView, State } from "./types.js" */

const FLIP = { type: "flip" };
const SPEEDS = [1, 2, 4, 10];

/** @param {HTMLElement} element @param {Table<State, DrunkardView>} table @returns {Controls} */
export function createControls(element, { match, seat, felt, redraw }) {
  const speed = preference("flip-speed", SPEEDS[0]);
  const wanted = preference(`flip-for-me-${match.view.id}`, false, "sessionStorage");
  const flip = html(
    "button.button.primary.main-action",
    { type: "button", onclick: makeFlip },
    gettext("Flip"),
  );
  const toggle = html(
    "button.button.switch",
    { type: "button", onclick: () => automate(!isAutomatic()) },
    gettext("Flip for me"),
  );
  const speedButtons = SPEEDS.map(speedButton);
  const speeds = html("div.speeds", { role: "group", "aria-label": gettext("Speed") }, speedButtons);
  element.append(toggle, speeds, flip);
  let timer = 0;

  const isOut = () => match.state.out.includes(seat);
  const isAutomatic = () => wanted.get() && !match.isOnVacation;

  /** @param {number} times */
  function speedButton(times) {
    const onclick = () => {
      speed.set(times);
      automate(true);
    };
    return html("button.button", { type: "button", value: times, onclick }, `${times}×`);
  }

  /** @param {boolean} on */
  function automate(on) {
    wanted.set(on);
    clearTimeout(timer);
    timer = 0;
    if (on && match.isOnVacation) makeFlip(); // which asks whether to end it
    redraw();
  }

  // A flip needs no thought, so it need not wait for the table to catch up.
  function makeFlip() {
    if (!match.playback.farBehind) match.move(FLIP);
  }

  function flipInTime() {
    timer = 0;
    if (match.isReady) match.move(FLIP);
  }

  felt.addEventListener(
    "click",
    ({ target }) => closest(target, ".ring-centre, .home .seat") && makeFlip(),
  );

  return {
    scene: () => ({}),
    keys: [[[pgettext("key", "Space")], gettext("Flip")]],
    isAutomatic,
    putBack: () => match.isOnVacation && wanted.set(false),

    press({ key, target }) {
      if (key !== " " || closest(target, "button, a")) return false;
      makeFlip();
      return true;
    },

    advice() {
      if (isAutomatic()) return gettext("Flipping for you.");
      if (match.correspondence)
        return gettext("Flip once, and the next battles are flipped for you.");
      if (match.state.disputes) return gettext("A tie! Flip again to settle the dispute.");
      return match.state.options.low_beats_ace
        ? gettext("Your turn: flip. The highest card takes all, but the lowest beats an ace.")
        : gettext("Your turn: flip your top card. The highest card takes all.");
    },

    aside() {
      const { flip: order, battles: count = 0 } = match.view.orders;
      if (isOut()) return gettext("You have no cards left.");
      if (order === "end") return gettext("Flipping for you to the end.");
      if (order === "dispute") return gettext("Flipping for you until the next dispute.");
      if (!order) return isAutomatic() ? gettext("Flipping for you.") : null;
      const text = ngettext(
        "Flipping for you for %(count)s more battle.",
        "Flipping for you for %(count)s more battles.",
        count,
      );
      return fill(text, { count });
    },

    draw() {
      const automatic = isAutomatic();
      match.speed = automatic ? speed.get() : 1;
      toggle.ariaPressed = String(automatic);
      [toggle.hidden, speeds.hidden, flip.hidden] = [
        isOut(),
        isOut() || !automatic,
        isOut() || automatic,
      ];
      setAttributes(flip, { "aria-disabled": !match.isOwnTurn });
      for (const button of speedButtons) button.ariaPressed = String(Number(button.value) === speed.get());
      if (automatic && match.isReady)
        timer ||= setTimeout(flipInTime, pause(match.state, FLIP) / speed.get());
    },
  };
}
