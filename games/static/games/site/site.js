// What every page does.

import { byId, closest, findAll, required } from "./dom.js";
import { showHalfLoaded } from "./half-loaded.js";
import "./popups.js";
import { showLocalTimes } from "./text.js";

const YEAR_SECONDS = 365 * 86400;
const RESUBMIT_MS = 3000;
const COPIED_MS = 5000;

/** @param {string} name @param {string} value */
function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

// An account without a time zone takes this one, and keeps it.
remember("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);

document.getElementById("dismiss-banner")?.addEventListener("click", () => {
  const button = byId("dismiss-banner", HTMLButtonElement);
  remember("banner", button.value);
  byId("content").focus({ preventScroll: true });
  button.parentElement?.remove();
});

// Plain HTTP has no service worker, and a private window may refuse one. The site works without.
navigator.serviceWorker
  ?.register("/service-worker.js")
  .then(async () => {
    if (window.Notification?.permission === "granted") (await import("../notifications/device.js")).keepInStep();
  })
  .catch(() => {});

// Asked for only now, so that it does not hold up what the page itself needs.
if ("signedIn" in document.documentElement.dataset) import("../notifications/inbox.js").catch(showHalfLoaded);

showLocalTimes();
setInterval(showLocalTimes, 10000);
document.addEventListener("htmx:afterSwap", showLocalTimes);

// On a phone the error of a refused form may lie below the fold; a screen reader reads it on focus.
const refused = findAll(document, '[aria-invalid="true"]').at(0);
refused?.focus();
refused?.closest(".field")?.scrollIntoView({ block: "center" });

document.addEventListener("click", async ({ target }) => {
  const button = closest(target, "[data-copy]");
  if (!button) return;
  const source = byId(required(button.dataset.copy));
  const isField = source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement;
  // What it copies may change, as a replay's link does, so the button must not say "Copied" for good.
  const label = (button.dataset.label ??= button.textContent);
  setTimeout(() => (button.textContent = label), COPIED_MS);
  if (isField) source.select();
  else getSelection()?.selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(isField ? source.value : source.textContent.trim());
    button.textContent = gettext("Copied");
  } catch {
    // Plain HTTP has no clipboard, but the text stays selected.
    button.textContent = gettext("Selected: now copy it");
  }
});

// A double click must not open two tables. The pause ends, as a download leaves the page in place.
const justSent = new WeakSet();
window.addEventListener("submit", (event) => {
  const form = closest(event.target, "form[method=post]");
  if (event.defaultPrevented || !form) return;
  if (justSent.has(form)) return event.preventDefault();
  justSent.add(form);
  setTimeout(() => justSent.delete(form), RESUBMIT_MS);
});

// A button with `data-confirm` asks that question first.
document.addEventListener("click", (event) => {
  const question = closest(event.target, "[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
