// Keeps this browser's subscription to push, and the notifications that it shows, in step with the site.

import { asApiError, del, get, post } from "../site/api.js";
import { followMe } from "../site/me.js";

/** @import { PushDevices } from "../site/answers.js" */
/** @import { Me } from "../site/me.js" */

/** @returns {Promise<PushDevices>} */
const devices = () => get("/me/push");

/** @param {PushDevices} answer */
const currentOf = (answer) => answer.devices.find(({ current }) => current);

/** Replaces any older subscription, which may be another account's or one that its service has dropped. */
export async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const { public_key: applicationServerKey } = await devices();
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  return currentOf(await post("/me/push", subscription.toJSON()));
}

async function knownToSite() {
  try {
    return currentOf(await devices());
  } catch (error) {
    if (asApiError(error).code !== "unauthenticated") throw error;
  }
}

async function compare() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager?.getSubscription();
  if (!subscription && !("signedIn" in document.documentElement.dataset)) return;
  const device = await knownToSite();
  if (!device) {
    // Whoever subscribed is no longer signed in here, or has turned this device off.
    await subscription?.unsubscribe();
    return;
  }
  if (device.endpoint === subscription?.endpoint) return device;
  // The browser has lost it. Until there is another, mail stands in and the offer is made again.
  await del(`/me/push/${device.id}`);
  if (Notification.permission === "granted") return subscribe().catch(() => {}); // Safari wants a tap
}

/** @type {ReturnType<typeof compare> | undefined} */
let compared;

/** Resolves to this device as the site knows it, or to nothing if it gets no pushes. */
export function thisDevice() {
  return (compared ??= compare());
}

async function closeOldNews() {
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ onScreen: document.hidden ? null : location.pathname });
}

export function keepInStep() {
  thisDevice().catch(() => {}); // with no answer from the site, the next page tries again
  closeOldNews();
  document.addEventListener("visibilitychange", closeOldNews);
  /** @param {Me | null} me */
  const news = (me) => me && String([me.unread, me.latest, me.matches]);
  followMe((me, before) => news(me) === news(before) || closeOldNews());
}
