// Whether this page belongs to the site that the host has now. See editions.py.

const CHANGING = /^(page|api|files|python)\//; // the rest have their version in their names
const RELOADED_FOR = "rd-widgets reloaded for";

/** @typedef {{ edition: string, hashes: Record<string, string> }} Listing */

/**
 * The host's listing if it is not this page's. With no network there is none.
 * @param {URL} root
 * @param {string} edition
 * @returns {Promise<Listing | null>}
 */
export async function otherEdition(root, edition) {
  try {
    const response = await fetch(new URL(`edition.json?at=${Date.now()}`, root), { cache: "no-store" });
    const listing = await response.json();
    return listing.hashes && listing.edition !== edition ? listing : null;
  } catch {
    return null;
  }
}

/**
 * Whether a reload is worth trying. It is tried once, since a half-uploaded site would loop.
 * @param {Listing} listing
 */
export function isFirstTry({ edition }) {
  try {
    if (sessionStorage.getItem(RELOADED_FOR) === edition) return false;
    sessionStorage.setItem(RELOADED_FOR, edition);
    return true;
  } catch {
    return false;
  }
}

/**
 * With no service worker, the browser's own cache would go on giving the older files.
 * @param {URL} root
 * @param {Listing} listing
 */
export async function renewFiles(root, { hashes }) {
  const paths = Object.keys(hashes).filter((path) => !path.includes("languages/") && (CHANGING.test(path) || /\.(html|json)$/.test(path)));
  const addresses = paths.map((path) => new URL(path.split("/").map(encodeURIComponent).join("/"), root));
  await Promise.allSettled(addresses.map(async (address) => (await fetch(address, { cache: "no-cache" })).blob()));
}
