// By correspondence a move waits a moment before it is sent, so that a slip can be taken back.

import { request } from "../../site/api.js";
import { byId, findAll } from "../../site/dom.js";
import { preference } from "../../site/preference.js";
import { secondsUntil } from "./clock.js";
import { announce } from "./moves.js";

/** @import { Move } from "../types.js" */
/** @import { Match, SendMove } from "./match.js" */

const WAIT_MS = 3000;
const TOO_LATE_SECONDS = 15; // so near its deadline, a move goes at once

/** @param {() => Match} matchOf @param {{ sendMove: SendMove, redraw(): void }} table */
export function createUndo(matchOf, { sendMove, redraw }) {
  const button = byId("undo");
  const choice = findAll(document, "#undo-wanted", HTMLInputElement).at(0); // where there is a choice
  const wanted = preference("undo", true);
  /** @type {(Move & { seq: number }) | null} */
  let held = null;
  /** @type {Move | null} */
  let latest = null;
  let timer = 0;

  const isOn = () => Boolean(choice) && wanted.get();

  function letGo() {
    const move = held;
    clearTimeout(timer);
    held = null;
    return move;
  }

  /** @param {boolean} isLeaving A socket's last message may be lost with its page. */
  function send(isLeaving) {
    const move = letGo();
    if (!move) return;
    if (isLeaving) request("POST", `/matches/${matchOf().view.id}/moves`, move, true).catch(() => {});
    sendMove(move);
    redraw();
  }

  function undo() {
    if (!letGo()) return false;
    matchOf().takeBack();
    announce(gettext("Your move is taken back."));
    return true;
  }

  function guidance() {
    if (!held) return null;
    const isWilful = held.type === "pass" && matchOf().view.legal.length > 1;
    return { text: isWilful ? gettext("You pass, though you could play.") : gettext("Your move is sent in a moment.") };
  }

  button.addEventListener("click", undo);
  button.style.setProperty("--go-on", `${WAIT_MS}ms`);
  addEventListener("pagehide", () => send(true));
  document.addEventListener("visibilitychange", () => document.hidden && send(true));
  if (choice) choice.checked = wanted.get();
  choice?.addEventListener("change", () => wanted.set(choice.checked));

  return {
    undo,
    guidance,
    isOn,

    /** @type {SendMove} */
    sendMove(move) {
      const { deadline } = matchOf().view;
      const mayWait = isOn() && move !== latest && !(deadline && secondsUntil(deadline) < TOO_LATE_SECONDS);
      latest = move;
      if (!mayWait) return held ? undefined : sendMove(move);
      held = move;
      timer = setTimeout(send, WAIT_MS, false);
      announce(`${guidance()?.text} ${gettext("Press Escape to undo.")}`);
    },

    draw() {
      if (!matchOf().isSending) letGo(); // its turn has gone, as when another device has moved
      button.hidden = !held;
    },
  };
}
