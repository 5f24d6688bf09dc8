// The player's other matches: the count in the header, and the way to the next one.

import { byId, setText } from "../../site/dom.js";
import { followMe } from "../../site/me.js";
import { preference } from "../../site/preference.js";
import { announce } from "./announcer.js";

const GO_ON_MS = 3000; // time to see the move land, and to reach for a plan or the chat

export function createOtherTurns(match, { ownTurnAtLoad }) {
  const header = byId("turns-waiting");
  const next = byId("next-match");
  if (!header) return { draw() {}, goOnSoon() {}, stay() {} };
  const count = header.querySelector("b");
  let others = Math.max(0, Number(count.textContent) - Number(ownTurnAtLoad));
  const goesOn = preference("next-match", true);
  let hasDecided = false; // and has touched nothing since
  let timer = null;

  header.search = `?after=${match.view.id}`;

  function draw() {
    // A live table says whose turn it is itself, and would only make the header blink.
    const all = others + Number(match.correspondence && match.isOwnTurn);
    header.firstChild.data = `${all > others ? gettext("Your turn") : gettext("Next match")} `;
    setText(count, String(all));
    // Nor does it lure away a player whose clock is about to run.
    const pinned = !match.correspondence && match.view.turn_seconds !== null;
    header.hidden = all === 0 || (pinned && match.isPlaying && !match.isOver);
    next.hidden = !(match.correspondence && match.view.seat !== null && others && !match.isOwnTurn);
    const isDone = !next.hidden && !match.isSending && match.isCaughtUp && !match.isOver;
    countDown(hasDecided && isDone && goesOn.get() && !document.hidden);
  }

  function countDown(runs) {
    if (runs === (timer !== null)) return;
    clearTimeout(timer);
    timer = runs ? setTimeout(goOn, GO_ON_MS) : null;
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
  next.style.setProperty("--go-on", `${GO_ON_MS}ms`);
  const choice = byId("go-on");
  if (choice) {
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
