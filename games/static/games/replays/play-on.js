// "Play on from here": offered only where the server will start a match.

import { byId } from "../site/dom.js";

const KEPT = "play-on"; // what a visitor chose before being sent to sign in

/** `until` is the last such position, by seat. `usualSeat()` is the seat to suggest. */
export function createPlayOn(dialog, { cursor, until, usualSeat }) {
  const possible = (seq, seat) => Boolean(dialog) && seq <= (until[seat] ?? Math.max(...until));
  if (!dialog) return { possible, resume() {} };
  const form = dialog.querySelector("form");
  const { elements } = form;

  function offer({ seq = cursor.seq, seat } = {}) {
    cursor.seek(seq);
    const seats = [...elements.seat.options];
    for (const option of seats) option.disabled = !possible(cursor.seq, option.index);
    const wanted = seats[seat ?? usualSeat()];
    (wanted.disabled ? seats.find((option) => !option.disabled) : wanted).selected = true;
    elements.at.value = cursor.seq;
    dialog.showModal();
  }

  function resume() {
    const kept = JSON.parse(sessionStorage.getItem(KEPT));
    if (kept?.action !== form.action || !("signedIn" in form.dataset)) return;
    sessionStorage.removeItem(KEPT);
    offer(kept);
    elements.level.value = kept.level;
  }

  form.addEventListener("submit", ({ submitter }) => {
    if ("signedIn" in form.dataset || submitter?.formMethod === "dialog") return;
    const [seat, level] = [elements.seat.selectedIndex, elements.level.value];
    sessionStorage.setItem(KEPT, JSON.stringify({ action: form.action, seq: cursor.seq, seat, level }));
  });
  byId("offer-play-on").addEventListener("click", () => offer());
  cursor.listen(() => {
    byId("no-play-on").hidden = possible(cursor.seq);
    byId("offer-play-on").disabled = !possible(cursor.seq);
  });
  return { possible, offer, resume };
}
