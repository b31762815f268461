/**
 * Serves one version of the site, whole, from the cache. A new version installs beside it and takes over only when every
 * file has arrived and been checked; it shares the files that did not change, so an update seldom fetches the model.
 */

import { cacheName } from "../engine/cache-name";

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const address = (path: string) => new URL(path, scope).href;
const openCache = () => caches.open(cacheName(scope));

async function keep(file: (typeof SITE.files)[number]): Promise<void> {
  const cache = await openCache();
  if (await cache.match(address(file.key))) return;
  // Some hosts add to every page, so a page is known by the version that it names and not by its hash.
  const isPage = file.path.endsWith(".html");
  const response = await fetch(address(file.path), {
    cache: "no-cache",
    integrity: isPage ? "" : `sha256-${file.sha256}`,
  });
  const body = await response.blob();
  if (!response.ok || (isPage && !(await body.text()).includes(SITE.version))) {
    throw new Error(`${file.path} is not of version ${SITE.version}`);
  }
  // A fresh response, because a page may not be answered with one that was redirected.
  await cache.put(address(file.key), new Response(body));
}

const keepAll = () => Promise.all(SITE.files.filter((file) => !file.optional).map(keep));

async function dropOtherVersions(): Promise<void> {
  const cache = await openCache();
  const current = new Set(SITE.files.map((file) => address(file.key)));
  const stale = (await cache.keys()).filter((request) => !current.has(request.url));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions().then(() => self.clients.claim())));

self.addEventListener("message", (event) => {
  if (event.data === "take-over") event.waitUntil(self.skipWaiting());
  // The browser may have evicted files since the install, so "ready" is checked, and mended, on each visit.
  if (event.data === "check") {
    const complete = keepAll().then(
      () => true,
      () => false,
    );
    event.waitUntil(complete.then((ready) => event.ports[0]?.postMessage(ready)));
  }
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const wanted = origin + pathname + (pathname.endsWith("/") ? "index.html" : "");
  const file = SITE.files.find(({ path }) => address(path) === wanted);
  if (!file || event.request.method !== "GET") return;
  event.respondWith(openCache().then(async (cache) => (await cache.match(address(file.key))) ?? fetch(event.request)));
});
