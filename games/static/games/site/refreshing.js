// What htmx needs on every page that uses it.

import { followMe } from "./me.js";

let stale = false;

// A part that refreshes itself rests while its tab is hidden, and catches up on return.
function refresh() {
  stale = document.hidden;
  if (!stale) document.getElementById("refreshing")?.dispatchEvent(new Event("refresh"));
}

followMe(refresh);
document.addEventListener("visibilitychange", () => stale && refresh());

// The session has ended, and the answer is the sign-in page: that belongs in the whole window.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname === location.pathname) return;
  detail.shouldSwap = false;
  location.reload();
});
