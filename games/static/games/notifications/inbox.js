// On every page of a player: the counts in the header, and the calls that cannot wait.

import { post } from "../site/api.js";
import { byId, setText } from "../site/dom.js";
import { followMe } from "../site/me.js";
import { countInTab } from "../site/tab.js";
import { showLocalTimes } from "../site/text.js";

const [bell, turns, calls] = ["inbox-link", "turns-waiting", "calls"].map(byId);
let asked = 0;

function showUnread(count) {
  setText(bell.querySelector("b"), count ? String(count) : "");
  countInTab(count);
}

async function showCalls(anyUnread) {
  const number = ++asked;
  const address = `${calls.dataset.from}?${new URLSearchParams({ page: location.pathname })}`;
  const answer = anyUnread && (await fetch(address).catch(() => null));
  const text = answer?.ok && !answer.redirected ? await answer.text() : "";
  if (number < asked) return;
  calls.replaceChildren(...new DOMParser().parseFromString(text, "text/html").body.children);
  showLocalTimes();
  if (calls.querySelector(".invitations")) import("../lobby/accept.js");
}

showUnread(Number(bell.querySelector("b").textContent));

followMe((me, before) => {
  showUnread(me.unread);
  if (!byId("table")) {
    // A table draws this count itself.
    setText(turns.querySelector("b"), String(me.turns));
    turns.hidden = me.turns === 0;
  }
  if (me.unread !== before?.unread || me.latest !== before?.latest) showCalls(me.unread > 0);
  if (me.ticket) import("../lobby/ticket.js");
});

calls.addEventListener("click", ({ target }) => {
  const only = Number(target.closest("[data-dismiss]")?.dataset.dismiss);
  if (only) post("/me/inbox/read", { only }).catch(() => {}); // it stays, and can be pressed again
});
