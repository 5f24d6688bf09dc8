// The offer to turn on notifications. The browser is asked for its permission only from a tap.

import { asApiError } from "../site/api.js";
import { byId, closest, find, findAll } from "../site/dom.js";
import { preference } from "../site/preference.js";
import { subscribe, thisDevice } from "./device.js";

const notBefore = preference("push-not-before", 0);
const NOT_NOW_MS = 30 * 86400 * 1000;

const offer = byId("push-offer");
const status = find(offer, "[role=status]");
const button = find(offer, "[data-turn-on]", HTMLButtonElement);
const inSettings = "inSettings" in offer.dataset;

async function situation() {
  if (!isSecureContext) return "insecure";
  if ("forgetful" in offer.dataset) return "forgetful";
  // Only Safari has `standalone`. On an iPhone it gives push to a site on the home screen alone.
  if (!window.PushManager) return navigator.standalone === false ? "uninstalled" : "impossible";
  if (!navigator.serviceWorker) return "impossible";
  if (Notification.permission === "granted") return (await thisDevice()) ? "on" : "possible";
  thisDevice().catch(() => {}); // if the permission was taken away, the site must stop counting on this device
  return Notification.permission === "denied" ? "denied" : "possible";
}

/** @param {string} now */
function show(now) {
  for (const part of findAll(offer, "[data-when]")) part.hidden = part.dataset.when !== now;
}

async function turnOn() {
  button.disabled = true;
  status.textContent = "";
  try {
    if ((await Notification.requestPermission()) !== "granted") return show(await situation());
    await subscribe();
    if (inSettings) return location.reload();
    show("on");
    status.textContent = gettext("Notifications are on for this device.");
  } catch (error) {
    status.textContent =
      error instanceof DOMException
        ? gettext("This browser could not turn notifications on.")
        : asApiError(error).message;
  } finally {
    button.disabled = false;
  }
}

button.addEventListener("click", turnOn);
offer.addEventListener("click", ({ target }) => {
  if (!closest(target, "[data-not-now]")) return;
  offer.hidden = true;
  notBefore.set(Date.now() + NOT_NOW_MS);
});

const now = await situation().catch(() => "on"); // with no answer from the site, offer nothing
show(now);
if (inSettings || offer.closest("dialog")) offer.hidden = now === "on";
else if (["possible", "uninstalled"].includes(now)) offer.hidden = Date.now() < notBefore.get();
