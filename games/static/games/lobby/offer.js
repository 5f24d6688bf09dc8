// The dialog that offers a live table, and the way from it to the match.

import { newSeed } from "../replays/witness.js";
import { html, setText } from "../site/dom.js";
import { preference } from "../site/preference.js";
import { sound } from "../site/sound.js";
import { showInTab } from "../site/tab.js";
import { fill } from "../site/text.js";
import { act } from "./tickets.js";

// Of all the player's tabs, only the one that accepted goes to the table.
const acceptedHere = preference("accepted-offer", false, "sessionStorage");

const dialog = document.getElementById("offer");
const part = (name) => dialog.querySelector(`[data-part=${name}]`);
let ticket = null;
let seed = null; // one for each offer, however often its answer is sent
let expires = 0;
let ticking = null;

export function showOffer(held, usualSeats) {
  const isNew = held?.offer?.commitment !== ticket?.offer?.commitment;
  ticket = held;
  if (ticket?.status === "seated" && acceptedHere.get()) {
    acceptedHere.set(false);
    close();
    if (location.pathname !== `/m/${ticket.match}/`) location.assign(`/m/${ticket.match}/`);
  } else if (ticket?.offer) {
    draw(ticket.offer, usualSeats);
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

function draw({ commitment, seats, accepted, seconds_left }, usualSeats) {
  const marks = Array.from({ length: seats }, (_, index) => html(index < accepted ? "span.taken" : "span"));
  part("seats").replaceChildren(...marks);
  setText(part("accepted"), fill(gettext("Accepted: %(accepted)s of %(seats)s"), { accepted, seats }));
  part("commitment").textContent = commitment;
  expires = Date.now() + 1000 * seconds_left;
  drawClock();
  part("short").hidden = seats >= usualSeats;
  setText(part("decline"), ticket.from_table ? gettext("Go on waiting") : gettext("Decline and leave the queue"));
  const waiting = ticket.status === "accepted";
  part("accept").disabled = waiting;
  part("accept").textContent = waiting ? gettext("Waiting for the others…") : gettext("Accept");
}

function drawClock() {
  part("clock").value = (expires - Date.now()) / 1000;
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

async function answer(method, path, body) {
  try {
    await act(method, path, body);
  } catch (error) {
    part("error").textContent = error.message;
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
part("decline").addEventListener("click", () => answer("DELETE", `/${ticket.game}/live`));
dialog.addEventListener("cancel", (event) => event.preventDefault()); // Escape is no answer
