// The dialog that offers a live table, and the way from it to the match.

import { newSeed } from "../replays/witness.js";
import { asApiError } from "../site/api.js";
import { byId, find, html, setAttributes, setText } from "../site/dom.js";
import { preference } from "../site/preference.js";
import { sound } from "../site/sound.js";
import { showInTab } from "../site/tab.js";
import { fill } from "../site/text.js";
import { act } from "./tickets.js";

/** @import { HeldTicket, OfferedTable } from "../site/answers.js" */

// Of all the player's tabs, only the one that accepted goes to the table.
const acceptedHere = preference("accepted-offer", false, "sessionStorage");

const dialog = byId("offer", HTMLDialogElement);
/** @param {string} name */
const part = (name) => find(dialog, `[data-part=${name}]`);
/** @type {HeldTicket | undefined} */
let ticket;
/** @type {string | null} */
let seed = null; // one for each offer, however often its answer is sent
let expires = 0;
let ticking = 0;

/** @param {HeldTicket | undefined} held @param {number | undefined} usualSeats */
export function showOffer(held, usualSeats) {
  const isNew = held?.offer?.commitment !== ticket?.offer?.commitment;
  ticket = held;
  if (ticket?.status === "seated" && acceptedHere.get()) {
    acceptedHere.set(false);
    close();
    if (location.pathname !== `/m/${ticket.match}/`) location.assign(`/m/${ticket.match}/`);
  } else if (ticket?.offer) {
    draw(ticket, ticket.offer, usualSeats);
    if (isNew) {
      seed = null;
      part("error").hidden = true;
    }
    if (!dialog.open) open();
  } else {
    acceptedHere.set(false);
    if (dialog.open) close();
  }
}

/** @param {HeldTicket} ticket @param {OfferedTable} offer @param {number} [usualSeats] */
function draw({ status, from_table }, { commitment, seats, accepted, bots, seconds_left }, usualSeats = seats) {
  const people = { accepted: accepted - bots, seats: seats - bots };
  const marks = Array.from({ length: people.seats }, (_, index) => html(index < people.accepted ? "span.taken" : "span"));
  part("seats").replaceChildren(...marks);
  setText(part("accepted"), fill(gettext("Accepted: %(accepted)s of %(seats)s"), people));
  part("commitment").textContent = commitment;
  expires = Date.now() + 1000 * seconds_left;
  drawClock();
  part("short").hidden = seats >= usualSeats || bots > 0;
  part("bots").hidden = !bots;
  part("no-bots").hidden = !bots || from_table;
  setText(part("decline"), from_table ? gettext("Go on waiting") : gettext("Decline and leave the queue"));
  const waiting = status === "accepted";
  part("accept").toggleAttribute("disabled", waiting);
  part("accept").textContent = waiting ? gettext("Waiting for the others…") : gettext("Accept");
}

function drawClock() {
  setAttributes(part("clock"), { value: (expires - Date.now()) / 1000 });
}

function open() {
  dialog.showModal();
  showInTab(gettext("Your ranked table is ready"), "offer");
  ticking = setInterval(drawClock, 250);
  sound("turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

function close() {
  dialog.close();
  showInTab(null, "offer");
  clearInterval(ticking);
}

/** @param {string} method @param {string} path @param {object} [body] */
async function answer(method, path, body) {
  try {
    await act(method, path, body);
  } catch (error) {
    part("error").textContent = asApiError(error).message;
    part("error").hidden = false;
  }
}

part("accept").addEventListener("click", () => {
  if (!ticket?.offer) return;
  acceptedHere.set(true);
  // Drawn only now, after the commitment was shown, so the site cannot have chosen the deal.
  const { commitment } = ticket.offer;
  seed ??= newSeed(commitment);
  answer("POST", "/accept", { commitment, seed });
});
part("no-bots").addEventListener("click", () => ticket && answer("POST", "", { game: ticket.game, bots: false }));
part("decline").addEventListener("click", () => ticket && answer("DELETE", `/${ticket.game}/live`));
dialog.addEventListener("cancel", (event) => event.preventDefault()); // Escape is no answer
