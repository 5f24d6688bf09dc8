// What htmx needs on every page that uses it.

import { followMe } from "./me.js";

const FRESH_FOR_MS = 4000;

let [stale, isNew] = [false, true];

// A part that refreshes itself rests while its tab is hidden, and catches up on return.
function refresh() {
  stale = document.hidden;
  if (!stale) document.getElementById("refreshing")?.dispatchEvent(new Event("refresh"));
}

followMe(() => {
  // The first message finds the page just drawn, and only a change in between can have been missed.
  if (isNew) setTimeout(refresh, FRESH_FOR_MS);
  else refresh();
  isNew = false;
});
document.addEventListener("visibilitychange", () => stale && refresh());

// The session has ended, and the answer is the sign-in page: that belongs in the whole window.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname === location.pathname) return;
  detail.shouldSwap = false;
  location.reload();
});
