// Keeps the site's files in the browser. The build puts HASHES, by path, in front of this script,
// and JupyterLite's own worker after it, which gets the requests that this one leaves.

const ROOT = new URL("./", location.href);
const STORE = `rd-widgets site ${ROOT.pathname}`;
const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" }; // hosts get these wrong
const PARALLEL_DOWNLOADS = 3;
const progress = new BroadcastChannel(STORE);
const downloads = new Map(); // by path, while they last: the page and Python ask for the same files

const addressOf = (path) => `${ROOT}${path.split("/").map(encodeURIComponent).join("/")}?v=${HASHES[path]}`;

function pathOf({ method, url }) {
  const { origin, pathname } = new URL(url);
  if (method !== "GET" || origin !== ROOT.origin || !pathname.startsWith(ROOT.pathname)) return null;
  const path = decodeURIComponent(pathname.slice(ROOT.pathname.length)).replace(/(^|\/)$/, "$1index.html");
  return Object.hasOwn(HASHES, path) ? path : null;
}

async function hashOf(blob) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...digest.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function download(path) {
  const response = await fetch(addressOf(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let bytes = 0, chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
    progress.postMessage({ path, bytes: (bytes += chunk.length) });
  }
  const type = TYPES[path.split(".").pop()] ?? response.headers.get("Content-Type") ?? "";
  const blob = new Blob(chunks, { type });
  // While a newer site is being uploaded, a file may still be the old one. Some hosts add to pages.
  if (path.endsWith(".html") || (await hashOf(blob)) === HASHES[path]) {
    const store = await caches.open(STORE);
    await store.put(addressOf(path), new Response(blob)).catch(() => {}); // the disk is full
  }
  return blob;
}

async function answer(path) {
  const kept = await caches.match(addressOf(path), { cacheName: STORE });
  if (kept) return kept;
  if (!downloads.has(path)) downloads.set(path, download(path).finally(() => downloads.delete(path)));
  try {
    return new Response(await downloads.get(path));
  } catch {
    // The network went before all of a newer site had come.
    return (await caches.match(addressOf(path), { cacheName: STORE, ignoreSearch: true })) ?? Response.error();
  }
}

// Whether the whole site is now here. Only then do an older site's files go.
async function keepEverything() {
  const store = await caches.open(STORE);
  const keptAddresses = async () => new Set((await store.keys()).map((request) => request.url));
  const missing = (kept) => Object.keys(HASHES).filter((path) => !kept.has(new URL(addressOf(path)).href));
  const queue = missing(await keptAddresses());
  const work = async () => {
    while (queue.length) await answer(queue.pop());
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
  const kept = await keptAddresses();
  if (missing(kept).length) return false;
  for (const path of Object.keys(HASHES)) kept.delete(new URL(addressOf(path)).href);
  await Promise.all([...kept].map((address) => store.delete(address)));
  return true;
}

self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request);
  if (path) event.respondWith(answer(path));
});

self.addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(self.clients.claim());
  if (event.data === "keep") event.waitUntil(keepEverything().then((isKept) => event.ports[0].postMessage(isKept)));
});
