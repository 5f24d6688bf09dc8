// What htmx needs on every page that uses it.

// A part that refreshes itself rests while its tab is hidden, and catches up on return.

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.id === "refreshing") event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.getElementById("refreshing")?.dispatchEvent(new Event("refresh"));
});

// The session has ended, and the answer is the sign-in page: that belongs in the whole window.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).pathname === location.pathname) return;
  detail.shouldSwap = false;
  location.reload();
});
