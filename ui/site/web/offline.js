// The service worker: after one visit the site works with no network. The build sets `self.build` above this.
const worker = /** @type {any} */ (self);
const { folder, files } = /** @type {{ folder: string, files: string[] }} */ (Reflect.get(self, "build"));
const { scope } = worker.registration;
const CACHE = scope + folder;
const PATIENCE_MS = 4000;

async function keepFiles() {
  const requests = files.map((name) => new Request(name, { cache: name.startsWith(folder) ? "default" : "reload" }));
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function removeOldBuilds() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`${scope}build-`) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

// The host's page comes first, because it names the newest build.
async function page(request) {
  const { origin, pathname } = new URL(request.url);
  const kept = await caches.match(`${origin}${pathname.replace(/\/(index\.html)?$/, "")}/index.html`);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(removeOldBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.url.startsWith(CACHE))
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
