// "Play on from here": offered only where the server will start a match.

import { byId, closest, find, required } from "../site/dom.js";
import { choose, chosenIn } from "../site/fields.js";
import { preference } from "../site/preference.js";

/** @import { Preference } from "../site/preference.js" */
/** @import { Cursor } from "./cursor.js" */

/**
 * What a visitor chose before being sent to sign in.
 * @type {Preference<{ action: string, seq: number, seat: number, level: string } | null>}
 */
const kept = preference("play-on", null, "sessionStorage");

/**
 * `until` is the last such position, by seat. `usualSeat()` is the seat to suggest.
 * @param {HTMLDialogElement | undefined} dialog
 * @param {{ cursor: Cursor, until: number[], usualSeat(): number }} options
 */
export function createPlayOn(dialog, { cursor, until, usualSeat }) {
  /** @param {number} seq @param {number} [seat] */
  const possible = (seq, seat) => Boolean(dialog) && seq <= (seat === undefined ? Math.max(...until) : until[seat]);
  if (!dialog) return { resume() {} };
  const form = find(dialog, "form", HTMLFormElement);
  const seatList = find(form, "[name=seat]", HTMLSelectElement);
  const levels = required(closest(find(form, "[name=level]"), ".field"));

  /** @param {{ seq?: number, seat?: number }} [from] */
  const offer = ({ seq = cursor.seq, seat } = {}) => {
    cursor.seek(seq);
    const seats = [...seatList.options];
    for (const option of seats) option.disabled = !possible(cursor.seq, option.index);
    const wanted = seats[seat ?? usualSeat()];
    seatList.selectedIndex = wanted.disabled ? seats.findIndex((option) => !option.disabled) : wanted.index;
    find(form, "[name=at]", HTMLInputElement).value = String(cursor.seq);
    dialog.showModal();
  };

  function resume() {
    const choice = kept.get();
    if (choice?.action !== form.action || !("signedIn" in form.dataset)) return;
    kept.set(null);
    offer(choice);
    choose(levels, choice.level);
  }

  form.addEventListener("submit", ({ submitter }) => {
    if ("signedIn" in form.dataset || submitter?.getAttribute("formmethod") === "dialog") return;
    kept.set({ action: form.action, seq: cursor.seq, seat: seatList.selectedIndex, level: chosenIn(levels) });
  });
  const button = byId("offer-play-on", HTMLButtonElement);
  button.addEventListener("click", () => offer());
  cursor.listen(() => {
    byId("no-play-on").hidden = possible(cursor.seq);
    button.disabled = !possible(cursor.seq);
  });
  return { resume };
}
