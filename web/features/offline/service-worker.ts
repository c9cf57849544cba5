/**
 * Keeps one whole deployment for use offline, and older ones for as long as tabs have them open.
 * Only index.html changes under one address, and it names all else by hash, so nothing can mix.
 */

import { deploymentLock, startingLock } from "./names";

/** From the build: the files that are always kept, and those that are kept once they are used. */
declare const deployment: { id: string; files: string[]; onDemand: string[] };

// TypeScript's own types for service workers cannot be loaded beside those for the page.
interface WorkerEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const SITE = self.registration.scope;
const CACHE = deploymentLock(SITE, deployment.id);
/** A network that takes longer than this over the page is taken to be down. */
const PATIENCE_MS = 3000;
const DOWNLOADS_AT_ONCE = 4;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim().then(tidy)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(SITE)) return;
  const name = address.slice(SITE.length);
  if (name.startsWith("assets/")) {
    event.respondWith(keptOrFetched(event));
  } else if (name === "" || name === "index.html") {
    event.respondWith(fetchedOrKept(currentPage(request), SITE));
    event.waitUntil(tidy());
  } else if (deployment.files.includes(name)) {
    event.respondWith(fetchedOrKept(fetch(request, { cache: "no-cache" }), address));
  }
});

/** If any file is missing this fails, and the last deployment stays in service. */
async function install(): Promise<void> {
  await navigator.locks.request(startingLock(SITE), () => {});
  await navigator.locks.request(CACHE, { mode: "shared" }, async () => {
    const cache = await caches.open(CACHE);
    const pending = [...deployment.files];
    const downloader = async () => {
      for (let name = pending.pop(); name; name = pending.pop()) {
        await cache.put(SITE + name, await wholeFile(name));
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, downloader));
    await Promise.all(deployment.onDemand.map((name) => keepIfDownloaded(cache, SITE + name)));
    await cache.put(SITE, await ownPage());
  });
  await self.skipWaiting();
}

async function wholeFile(name: string): Promise<Response> {
  const response = name.startsWith("assets/")
    ? ((await caches.match(SITE + name)) ?? (await fetch(SITE + name, { priority: "low" })))
    : await fetch(SITE + name, { cache: "no-cache" });
  if (!isFile(response)) throw new Error(`${name} is missing`);
  return response;
}

async function keepIfDownloaded(cache: Cache, address: string): Promise<void> {
  const response =
    (await caches.match(address)) ??
    (await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null));
  if (response && isFile(response)) await cache.put(address, response);
}

async function ownPage(): Promise<Response> {
  const response = await fetch(`${SITE}index.html`, { cache: "no-cache" });
  const page = await response.text();
  if (!page.includes(deployment.id)) throw new Error("index.html is of another deployment");
  // Made afresh, since a response that was redirected cannot answer a navigation.
  return new Response(page, { headers: response.headers });
}

/** Some hosts answer for a missing file with their front page. */
function isFile(response: Response): boolean {
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  return response.status === 200 && !isPage;
}

async function keptOrFetched(event: WorkerEvent): Promise<Response> {
  const { request } = event;
  const kept = await caches.match(request.url, { ignoreVary: true }).catch(() => null);
  const isRetry = request.cache === "reload" || request.headers.get("pragma") === "no-cache";
  if (kept) return isRetry ? replaced(request.url).catch(() => kept) : kept;
  const response = await fetch(request);
  if (isFile(response)) {
    const copy = response.clone();
    const keeping = caches.open(CACHE).then((cache) => cache.put(request.url, copy));
    event.waitUntil(keeping.catch(() => {}));
  }
  return response;
}

/** A retry doubts the kept file, which goes once the host has sent a whole one. */
async function replaced(address: string): Promise<Response> {
  const response = await fetch(address, { cache: "reload" });
  if (!isFile(response)) throw new Error(`${address} is missing`);
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    if (await cache.match(address, { ignoreVary: true }))
      await cache.put(address, response.clone());
  }
  return response;
}

/** The browser's cache may answer only with this deployment, since another's files may be gone. */
async function currentPage(request: Request): Promise<Response> {
  const response = await fetch(request);
  const isOurs = (await response.clone().text()).includes(deployment.id);
  return isOurs ? response : fetch(request, { cache: "no-cache" });
}

async function fetchedOrKept(fetching: Promise<Response>, address: string): Promise<Response> {
  const timeout = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const fetched = await Promise.race([fetching, timeout]).catch(() => null);
  if (fetched && fetched.status < 500) return fetched;
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetching;
}

/** Deletes the older deployments that no tab has open. Caches are listed oldest first. */
async function tidy(): Promise<void> {
  const names = await caches.keys();
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) {
    if (!name.startsWith(deploymentLock(SITE, ""))) continue;
    await navigator.locks.request(
      name,
      { ifAvailable: true },
      (lock) => lock && caches.delete(name),
    );
  }
}
