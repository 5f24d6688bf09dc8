// Chat that the player has not read: a dot until it has been in sight, on any of their devices.

import { post } from "../../site/api.js";
import { byId, setAttributes } from "../../site/dom.js";

/** Returns the function to call with each line of others, and its row, as it is drawn. */
export function watchUnread(matchId, { readUpTo, openedAt, isSeated }) {
  let [read, latest, inSight] = [readUpTo, readUpTo, false];

  function draw() {
    if (inSight && !document.hidden && latest > read) {
      read = latest;
      // If this is lost, the lines are only marked once more.
      if (isSeated()) post(`/matches/${matchId}/chat/read`, { up_to: read }).catch(() => {});
    }
    byId("table").classList.toggle("has-unread", latest > read);
    for (const opener of document.querySelectorAll("[data-opens=tab-chat], #tab-chat")) {
      setAttributes(opener, { "aria-description": latest > read ? gettext("New messages") : null });
    }
  }

  new IntersectionObserver((changes) => {
    inSight = changes.at(-1).isIntersecting;
    draw();
  }).observe(byId("chat"));
  document.addEventListener("visibilitychange", draw);

  return (line, row) => {
    row.classList.toggle("is-new", line.id > read && (!inSight || line.at < openedAt));
    latest = Math.max(latest, line.id);
    queueMicrotask(draw); // once for a whole page of lines
  };
}
