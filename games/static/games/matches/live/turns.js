// The player's other matches: the count in the header, and the way to the next one.

import { byId, find, setText } from "../../site/dom.js";
import { followMe } from "../../site/me.js";
import { preference } from "../../site/preference.js";
import { announce } from "./moves.js";

/** @import { Match } from "./match.js" */

// Time to see the move land, and to reach for a plan or the chat. The wait for “Undo” is part of it.
const GO_ON_MS = { usually: 3000, afterUndo: 1200 };

/** @param {Match} match @param {{ ownTurnAtLoad: boolean, hasUndo(): boolean }} options */
export function createOtherTurns(match, { ownTurnAtLoad, hasUndo }) {
  // A visitor's page has no count.
  if (!document.getElementById("turns-waiting")) return { draw() {}, goOnSoon() {}, stay() {} };
  const [header, next] = ["turns-waiting", "next-match"].map((id) => byId(id, HTMLAnchorElement));
  const count = find(header, "b");
  let others = Math.max(0, Number(count.textContent) - Number(ownTurnAtLoad));
  const goesOn = preference("next-match", true);
  let hasDecided = false; // and has touched nothing since
  let timer = 0;

  header.search = `?after=${match.view.id}`;

  const isWaitedFor = () => (match.isShared ? match.view.to_act.some((seat) => match.view.held.includes(seat)) : match.isOwnTurn);

  function draw() {
    // A live table says whose turn it is itself, and would only make the header blink.
    const all = others + Number(match.correspondence && isWaitedFor());
    header.childNodes[0].textContent = `${all > others ? gettext("Your turn") : gettext("Next match")} `;
    setText(count, String(all));
    // Nor does it lure away a player whose clock is about to run.
    const pinned = !match.correspondence && match.view.turn_seconds !== null;
    header.hidden = all === 0 || (pinned && match.isPlaying && !match.isOver);
    next.hidden = !(match.correspondence && match.view.seat !== null && others && !isWaitedFor());
    const isDone = !next.hidden && !match.isSending && match.isCaughtUp && !match.isOver;
    countDown(hasDecided && isDone && goesOn.get() && !document.hidden);
  }

  /** @param {boolean} runs */
  function countDown(runs) {
    if (runs === (timer !== 0)) return;
    clearTimeout(timer);
    const wait = GO_ON_MS[hasUndo() ? "afterUndo" : "usually"];
    timer = runs ? setTimeout(goOn, wait) : 0;
    next.style.setProperty("--go-on", `${wait}ms`);
    next.classList.toggle("is-counting-down", runs);
    if (runs) announce(gettext("The next match opens in a moment. Press any key to stay."));
  }

  function goOn() {
    stay(); // or Back would come here only to leave again
    location.assign(next.href);
  }

  function stay() {
    hasDecided = false;
    countDown(false);
  }

  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => match.playback.isSkippable || stay(), { capture: true });
  }
  const choice = document.getElementById("go-on");
  if (choice instanceof HTMLInputElement) {
    choice.checked = goesOn.get();
    choice.addEventListener("change", () => goesOn.set(choice.checked));
  }

  followMe((me) => {
    others = me.matches.filter((id) => id !== match.view.id).length;
    draw();
  });

  return {
    draw,
    stay,
    goOnSoon() {
      hasDecided = true;
      draw();
    },
  };
}
