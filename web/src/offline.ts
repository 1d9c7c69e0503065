// The service worker. The page always comes from the network if there is one, and names the folder of its own version,
// so a copy here can never hold a player back.

/** Put in front of this file when the site is assembled. */
declare const SITE: { version: string; files: string[] };
declare const registration: ServiceWorkerRegistration;
declare function skipWaiting(): Promise<void>;
interface WorkEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

// Other games may share this origin.
const FAMILY = `paperwick ${registration.scope} `;
const CACHE = FAMILY + SITE.version;

function on(name: string, handle: (event: WorkEvent) => void): void {
  addEventListener(name, (event) => handle(event as WorkEvent));
}

on("install", (event) => {
  // All or nothing, so that what is kept is always one whole version.
  const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => skipWaiting()),
  );
});

on("activate", (event) => {
  const isOld = (name: string) => name.startsWith(FAMILY) && name !== CACHE;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

on("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(registration.scope)) return;
  const kept = (file: RequestInfo) => caches.match(file, { cacheName: CACHE });
  event.respondWith(
    request.mode === "navigate"
      ? fetch(request, { cache: "no-cache" }).catch(async () => (await kept("index.html")) ?? Response.error())
      : kept(request).then((response) => response ?? fetch(request)),
  );
});
