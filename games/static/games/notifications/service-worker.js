// Shows pushes, and says so when the site cannot be reached. It stores nothing: a cached page
// would show a stale table, or someone else's cards.

/**
 * The script that imports this one sets SITE.
 * @typedef {ServiceWorkerGlobalScope & { SITE: { offline: string, icon: string } }} Scope
 */
/** @typedef {{ path?: string, notices?: number[], unread?: boolean }} Shown */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

const PATIENCE_MS = 5000;

worker.addEventListener("install", () => worker.skipWaiting());
// The page is then asked for while this worker is still waking.
worker.addEventListener("activate", (event) => event.waitUntil(worker.registration.navigationPreload?.enable()));

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});

/** @param {FetchEvent} event */
async function pageFor({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return new Response(worker.SITE.offline, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));

/** @param {{ title: string, body: string, url: string, notices: number[], unread: boolean }} push */
async function show({ title, body, url, notices, unread }) {
  const path = new URL(url, location.href).pathname;
  // A table's news replaces its last. The tag does that, except in Safari, which ignores tags.
  await close((data) => data.path === path);
  const options = { body, tag: path, data: { path, notices, unread }, renotify: true, icon: worker.SITE.icon };
  await worker.registration.showNotification(title, options);
  // Never the new one: a browser punishes a push that shows nothing. So no push is sent only to close one.
  await closeOldNews(path);
}

// An open page says so whenever the player's news may have changed.
worker.addEventListener("message", (event) => {
  event.waitUntil(close((data) => data.path === event.data.onScreen).then(() => closeOldNews()));
});

/** @param {(data: Shown) => boolean} isChosen */
async function close(isChosen) {
  for (const each of await worker.registration.getNotifications()) if (isChosen(each.data ?? {})) each.close();
}

/** @param {string} [exceptPath] */
async function closeOldNews(exceptPath) {
  const shown = (await worker.registration.getNotifications()).filter(({ data }) => data?.notices?.length);
  const older = shown.filter(({ data }) => data.path !== exceptPath);
  if (older.length === 0) return;
  const news = await stillNews(older.flatMap(({ data }) => data.notices));
  if (!news) return;
  for (const each of older) {
    const kept = each.data.unread ? news.unread : news.notices;
    if (!kept.some((id) => each.data.notices.includes(id))) each.close();
  }
}

/**
 * Resolves to null if the site gives no answer. Once the player has signed out, nothing is news.
 * @param {number[]} notices
 * @returns {Promise<{ notices: number[], unread: number[] } | null>}
 */
async function stillNews(notices) {
  const query = new URLSearchParams(notices.map((id) => ["notice", String(id)]));
  try {
    const answer = await fetch(`/api/v1/me/push/news?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (answer.status === 401) return { notices: [], unread: [] };
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.path ?? "/"));
});

/** @param {string} path */
async function openPage(path) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : worker.clients.openWindow(path);
}
