// A live ticket, on whatever page its holder is reading or playing.

import { asApiError } from "../site/api.js";
import { byId, find, loadStyles, setText } from "../site/dom.js";
import { showOffer } from "./offer.js";
import { act, follow, liveTicket } from "./tickets.js";

/** @import { HeldTicket, QueueLine } from "../site/answers.js" */

const NEWS_MS = 8000;

await loadStyles(new URL("ticket.css", import.meta.url));

const strip = byId("ticket-strip");
const status = find(strip, "[data-part=status]", HTMLAnchorElement);
const queuePage = status.href;
/** @type {HeldTicket | undefined} */
let ticket;
/** @type {QueueLine | undefined} */
let line;
let news = 0; // the timer after which the strip shows the count again

/** @param {string} text @param {{ ended?: boolean, fresh?: boolean, link?: string }} [options] */
function show(text, { ended = false, fresh = ended, link = queuePage } = {}) {
  setText(status, text);
  status.href = link;
  strip.classList.toggle("ended", ended);
  strip.classList.toggle("news", fresh);
  strip.hidden = !text;
}

function showWaiting() {
  const waiting = line?.waiting ?? 0;
  show(interpolate(ngettext("Ranked queue: %s waiting", "Ranked queue: %s waiting", waiting), [waiting]));
}

follow((state, asked) => {
  const before = ticket;
  ticket = liveTicket(state);
  line = state.queues.find(({ game, pace }) => game === ticket?.game && pace === "live");
  showOffer(ticket, line?.seats);
  if (ticket?.status === "seated") {
    const link = `/m/${ticket.match}/`;
    const isNews = before && !before.match && location.pathname !== link;
    if (isNews) show(gettext("Your ranked match has started"), { ended: true, link });
  } else if (ticket?.status === "waiting" && before?.offer && !asked) {
    show(gettext("Not everyone accepted. You keep your place."), { fresh: true });
    clearTimeout(news);
    news = setTimeout(() => {
      news = 0;
      if (ticket?.status === "waiting") showWaiting();
    }, NEWS_MS);
  } else if (ticket) {
    if (!news) showWaiting();
  } else if (asked || before?.match || before?.from_table) {
    show("");
  } else if (before?.status === "offered") {
    show(gettext("You missed the offer, and have left the queue."), { ended: true });
  } else if (before) {
    show(gettext("You are no longer in the ranked queue."), { ended: true });
  }
});

find(strip, "[data-part=leave]").addEventListener("click", () => {
  if (ticket) act("DELETE", `/${ticket.game}/live`).catch((error) => show(asApiError(error).message));
});
