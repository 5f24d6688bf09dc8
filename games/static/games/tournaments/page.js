// Whoever waits on a tournament's page is taken to their live table as it starts.

const table = () => document.querySelector("[data-live-table]")?.href;
const alreadyOffered = table(); // they came from there, or chose to be here

document.addEventListener("htmx:afterSwap", () => {
  if (table() && table() !== alreadyOffered) location.assign(table());
});
