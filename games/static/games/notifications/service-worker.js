// Shows pushes, and says so when the site cannot be reached. It stores nothing: a cached page
// would show a stale table, or someone else's cards.

/* global clients, SITE -- SITE is set by the script that imports this one */

const PATIENCE_MS = 5000;

self.addEventListener("install", () => self.skipWaiting());
// The page is then asked for while this worker is still waking.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});

async function pageFor({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return new Response(SITE.offline, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

async function show({ title, body, url, notices, unread }) {
  const path = new URL(url, location).pathname;
  // A table's news replaces its last. The tag does that, except in Safari, which ignores tags.
  await close((data) => data.path === path);
  const options = { body, tag: path, data: { path, notices, unread }, renotify: true, icon: SITE.icon };
  await self.registration.showNotification(title, options);
  // Never the new one: a browser punishes a push that shows nothing. So no push is sent only to close one.
  await closeOldNews(path);
}

// An open page says so whenever the player's news may have changed.
self.addEventListener("message", (event) => {
  event.waitUntil(close((data) => data.path === event.data.onScreen).then(() => closeOldNews()));
});

async function close(isChosen) {
  for (const each of await self.registration.getNotifications()) if (isChosen(each.data ?? {})) each.close();
}

async function closeOldNews(exceptPath) {
  const shown = (await self.registration.getNotifications()).filter(({ data }) => data?.notices?.length);
  const doubtful = shown.filter(({ data }) => data.path !== exceptPath);
  if (doubtful.length === 0) return;
  const news = await stillNews(doubtful.flatMap(({ data }) => data.notices));
  for (const each of news ? doubtful : []) {
    const kept = each.data.unread ? news.unread : news.notices;
    if (!each.data.notices.some((id) => kept.includes(id))) each.close();
  }
}

/** Resolves to null if the site gives no answer. Once the player has signed out, nothing is news. */
async function stillNews(notices) {
  const query = new URLSearchParams(notices.map((id) => ["notice", id]));
  try {
    const answer = await fetch(`/api/v1/me/push/news?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (answer.status === 401) return { notices: [], unread: [] };
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.path ?? "/"));
});

async function openPage(path) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : clients.openWindow(path);
}
