// Keeps the site's files in the browser. The build puts JupyterLite's own worker after this script,
// and that gets the requests that this one leaves.
//
// Which files make the site is in edition.json, which is asked for before every page. A browser
// changes workers when it likes, so publishing must not depend on that.

const ROOT = new URL("./", location.href);
const STORE = `rd-widgets site ${ROOT.pathname}`;
const LISTING = `${ROOT}edition.json`;
const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" }; // hosts get these wrong
const PARALLEL_DOWNLOADS = 3;
const HOST_PATIENCE = 3000; // milliseconds that a page waits, on a network that neither works nor fails
const LISTING_PATIENCE = 30_000;
const progress = new BroadcastChannel(STORE);
const downloads = new Map(); // by address, while they last: the page and Python ask for the same files
let listing = null;
let asking = null; // while the host is being asked: its answer, and how long pages wait for that

const addressOf = (path) => `${ROOT}${path.split("/").map(encodeURIComponent).join("/")}?v=${listing.hashes[path]}`;

async function fetchListing() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(LISTING_PATIENCE) };
  const fresh = await (await fetch(`${LISTING}?at=${Date.now()}`, options)).json();
  if (!fresh.hashes) throw new Error(LISTING);
  listing = fresh;
  await (await caches.open(STORE)).put(LISTING, new Response(JSON.stringify(fresh))).catch(() => {});
  return fresh;
}

function askHost() {
  if (!asking) {
    const answer = fetchListing().catch(() => null).finally(() => (asking = null));
    asking = { answer, wait: Promise.race([answer, new Promise((resolve) => setTimeout(resolve, HOST_PATIENCE))]) };
  }
  return asking;
}

// A browser stops an idle worker, which then forgets it.
async function hasListing() {
  if (listing) return true;
  const kept = await (await caches.match(LISTING, { cacheName: STORE }))?.json();
  listing ??= kept ?? (await askHost().answer);
  return Boolean(listing);
}

function pathOf(pathname) {
  try {
    const path = decodeURIComponent(pathname.slice(ROOT.pathname.length)).replace(/(^|\/)$/, "$1index.html");
    return Object.hasOwn(listing.hashes, path) ? path : null;
  } catch {
    return null; // a stray %
  }
}

async function hashOf(blob) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...digest.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// While a newer site is being uploaded, a file may still be the old one.
async function belongsTo({ edition, hashes }, path, blob) {
  if (!path.endsWith(".html")) return (await hashOf(blob)) === hashes[path];
  const page = await blob.text(); // some hosts add to pages
  return page.includes(edition) || !page.includes("rd-site");
}

async function download(path) {
  const [address, wanted] = [addressOf(path), listing];
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let bytes = 0, chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
    progress.postMessage({ path, bytes: (bytes += chunk.length) });
  }
  const type = TYPES[path.split(".").pop()] ?? response.headers.get("Content-Type") ?? "";
  const blob = new Blob(chunks, { type });
  if (await belongsTo(wanted, path, blob)) {
    const store = await caches.open(STORE);
    await store.put(address, new Response(blob)).catch(() => {}); // the disk is full
  }
  return blob;
}

async function answer(path) {
  const address = addressOf(path);
  const kept = await caches.match(address, { cacheName: STORE });
  if (kept) return kept;
  if (!downloads.has(address)) downloads.set(address, download(path).finally(() => downloads.delete(address)));
  try {
    return new Response(await downloads.get(address));
  } catch {
    // The network went before all of a newer site had come.
    return (await caches.match(address, { cacheName: STORE, ignoreSearch: true })) ?? Response.error();
  }
}

// A page of an earlier release drops a link that it does not know, and then reloads for this worker.
async function droppedLink({ request, clientId }) {
  if (request.url !== `${ROOT}notebooks/?path=Welcome.ipynb`) return null;
  const opened = (await self.clients.get(clientId))?.url; // as it was before the page changed it
  return opened?.startsWith(`${ROOT}notebooks/?`) && new URL(opened).searchParams.has("course") ? opened : null;
}

async function respond(event, pathname) {
  const { request } = event;
  const link = await droppedLink(event);
  if (link) return Response.redirect(link);
  if (`${ROOT.origin}${pathname}` === LISTING) return new Response(JSON.stringify(await askHost().answer));
  if (request.mode === "navigate") await askHost().wait;
  const path = (await hasListing()) && pathOf(pathname);
  return path ? answer(path) : fetch(request);
}

// JupyterLite lists each folder in its all.json.
const languageOf = (address) => address.match(/(?:^|\/)languages\/(?!all\.)([a-z\d-]+)\.(?:json|zip|po)(?:\?|$)/)?.[1];

// Whether the whole site is now here, in the languages that have been used. Only then do an older site's files go.
async function keepEverything() {
  if (!(await hasListing())) return false;
  const store = await caches.open(STORE);
  const keptAddresses = async () => new Set((await store.keys()).map((request) => request.url));
  const used = new Set([undefined, ...[...(await keptAddresses())].map(languageOf)]);
  const missing = (kept) => Object.keys(listing.hashes).filter((path) => used.has(languageOf(path)) && !kept.has(new URL(addressOf(path)).href));
  const queue = missing(await keptAddresses());
  const work = async () => {
    while (queue.length) await answer(queue.pop());
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
  const kept = await keptAddresses();
  if (missing(kept).length) return false;
  for (const path of Object.keys(listing.hashes)) kept.delete(new URL(addressOf(path)).href);
  kept.delete(LISTING);
  await Promise.all([...kept].map((address) => store.delete(address)));
  return true;
}

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isOurs = origin === ROOT.origin && pathname.startsWith(ROOT.pathname) && pathname !== "/api/service-worker-heartbeat";
  if (isOurs && event.request.method === "GET") event.respondWith(respond(event, pathname));
});

// With no listing it would serve nothing offline, so an older worker stays until there is one.
self.addEventListener("install", (event) => event.waitUntil(fetchListing()));

self.addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(self.clients.claim());
  if (event.data === "keep") event.waitUntil(keepEverything().then((isKept) => event.ports[0].postMessage(isKept)));
});
