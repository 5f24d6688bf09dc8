// On every page of a player: the counts in the header, and the notices that cannot wait.

import { post } from "../site/api.js";
import { byId, closest, find, setText } from "../site/dom.js";
import { showHalfLoaded } from "../site/half-loaded.js";
import { followMe } from "../site/me.js";
import { countInTab } from "../site/tab.js";
import { showLocalTimes } from "../site/text.js";

const [bell, turns, calls] = ["inbox-link", "turns-waiting", "calls"].map((id) => byId(id));
let asked = 0;

/** @param {number} count */
function showUnread(count) {
  setText(find(bell, "b"), count ? String(count) : "");
  countInTab(count);
}

/** @param {boolean} anyUnread */
async function showCalls(anyUnread) {
  const number = ++asked;
  const address = `${calls.dataset.from}?${new URLSearchParams({ page: location.pathname })}`;
  const answer = anyUnread ? await fetch(address).catch(() => null) : null;
  const text = answer?.ok && !answer.redirected ? await answer.text() : "";
  if (number < asked) return;
  calls.replaceChildren(...new DOMParser().parseFromString(text, "text/html").body.children);
  showLocalTimes();
  if (calls.querySelector(".invitations")) import("../lobby/accept.js").catch(showHalfLoaded);
}

showUnread(Number(find(bell, "b").textContent));

followMe((me, before) => {
  showUnread(me.unread);
  if (!document.getElementById("table")) {
    // A table draws this count itself.
    setText(find(turns, "b"), String(me.turns));
    turns.hidden = me.turns === 0;
  }
  if (me.unread !== before?.unread || me.latest !== before?.latest) showCalls(me.unread > 0);
  if (me.ticket) import("../lobby/ticket.js").catch(showHalfLoaded);
});

calls.addEventListener("click", ({ target }) => {
  const only = Number(closest(target, "[data-dismiss]")?.dataset.dismiss);
  if (only) post("/me/inbox/read", { only }).catch(() => {}); // it stays, and can be pressed again
});
