// The page's side of service-worker.js, through which Python also reaches the pupil's files.

import { notify } from "./bar.js";
import { isFirstTry, otherEdition, renewFiles } from "./edition.js";
import { pause, root, site, until } from "./site.js";

const UPDATE_PATIENCE = 15_000; // milliseconds; another tab that waits for input() holds an old worker
const EDITION_PATIENCE = { short: 500, long: 30_000 };
const SCRIPT = new URL("service-worker.js?enableCache=false", root).href; // as JupyterLite names it
const cameFromWorker = Boolean(navigator.serviceWorker?.controller);

// Whether there is one.
export async function startServiceWorker() {
  try {
    const workers = navigator.serviceWorker;
    // Without this, JupyterLite removes every worker at this address on the second visit.
    localStorage.setItem(`${SCRIPT}-version`, site.liteVersion);
    if (workers.controller?.scriptURL === SCRIPT) return true;
    const registration = await workers.register(SCRIPT);
    const isSettled = () => !registration.installing && !registration.waiting && registration.active?.state !== "activating";
    // After a forced reload there is one already, which may be an earlier release's.
    if (registration.active) await Promise.race([registration.update().catch(() => {}).then(() => until(isSettled)), pause(UPDATE_PATIENCE)]);
    else await until(isSettled);
    registration.active.postMessage("claim");
    await until(() => workers.controller === registration.active);
    return true;
  } catch {
    return false; // plain http, or a window that allows no storage
  }
}

// Loads the page again if the host has a newer site. The worker has asked already, so a slow host
// is waited for only if this page cannot follow the link. A late answer becomes a notice.
export async function requireNewestSite(isNeeded) {
  const asked = otherEdition(root, site.edition);
  const newer = await Promise.race([asked, pause(EDITION_PATIENCE[isNeeded || !cameFromWorker ? "long" : "short"])]);
  const reload = async (listing) => {
    if (!navigator.serviceWorker?.controller) await renewFiles(root, listing);
    await new Promise(() => location.reload());
  };
  if (newer && isFirstTry(newer)) await reload(newer);
  asked.then((listing) => listing && notify("newer_site", "reload", () => reload(listing)));
}

// Whether all of the site is now in the browser.
export function keepWholeSite() {
  const { port1, port2 } = new MessageChannel();
  navigator.serviceWorker.controller.postMessage("keep", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
