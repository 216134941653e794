// The page's side of service-worker.js, through which Python also reaches the pupil's files.

import { pause, root, site, until } from "./site.js";

const UPDATE_PATIENCE = 3000; // milliseconds, on a network that neither works nor fails
const CHANGE_PATIENCE = 15_000; // another tab that waits for input() holds the old worker
const SCRIPT = new URL("service-worker.js?enableCache=false", root).href; // as JupyterLite names it

// Whether there is one. If it belongs to a newer site than this page, the page is loaded again.
export async function startServiceWorker() {
  try {
    const workers = navigator.serviceWorker;
    const before = workers.controller;
    // Without this, JupyterLite removes every worker at this address on the second visit.
    localStorage.setItem(`${SCRIPT}-version`, site.liteVersion);
    let registration = await workers.getRegistration(root);
    const isSettled = () => !registration.installing && !registration.waiting && registration.active?.state !== "activating";
    if (registration?.active?.scriptURL === SCRIPT) {
      await Promise.race([registration.update().catch(() => {}), pause(UPDATE_PATIENCE)]);
      await Promise.race([until(isSettled), pause(CHANGE_PATIENCE)]);
    } else {
      registration = await workers.register(SCRIPT);
      await until(isSettled);
    }
    registration.active.postMessage("claim"); // a forced reload leaves the page without one
    await until(() => workers.controller === registration.active);
    if (before && before !== workers.controller) await new Promise(() => location.reload());
    return true;
  } catch {
    return false; // plain http, or a window that allows no storage
  }
}

// Whether all of the site is now in the browser.
export function keepWholeSite() {
  const { port1, port2 } = new MessageChannel();
  navigator.serviceWorker.controller.postMessage("keep", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
