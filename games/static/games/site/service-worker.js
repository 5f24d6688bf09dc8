// Shows pushes, and says so when the site cannot be reached. It stores nothing: a cached page
// would show a stale table, or someone else's cards.

/* global clients, SITE -- SITE is set by the script that imports this one */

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

self.addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  // One tag for a table, so that its news replaces the last. It is also the page to open.
  const tag = new URL(url, location).pathname;
  event.waitUntil(self.registration.showNotification(title, { body, tag, renotify: true, icon: SITE.icon }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.tag));
});

async function openPage(path) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : clients.openWindow(path);
}
