// Whoever waits on a tournament's page is taken to their live table as it starts.

import { findAll } from "../site/dom.js";

const table = () => findAll(document, "[data-live-table]", HTMLAnchorElement).at(0)?.href;
const alreadyOffered = table(); // they came from there, or chose to be here

document.addEventListener("htmx:afterSwap", () => {
  const address = table();
  if (address && address !== alreadyOffered) location.assign(address);
});
