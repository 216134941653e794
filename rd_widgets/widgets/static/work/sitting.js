// When to ask who is at the computer: on each new page, and whenever the last pupil may have left.

import { askWho } from "./dialog.js";

/** @import { Words } from "./dialog.js" */
/** @typedef {{owner: string | null, asking: Promise<string> | null, usedAt: number, patience: number}} Sitting */

const IDLE = 15 * 60_000; // milliseconds
const IDLE_AFTER_DOWNLOAD = 2 * 60_000; // since that is how a lesson ends
const CHOSEN = "rd-widgets//chosen";

/** All of a page's notebooks share it, though each has its own copy of this script. @type {Sitting} */
const sitting = (/** @type {any} */ (globalThis)[Symbol.for("rd-widgets sitting")] ??= begin());

function begin() {
  /** @type {Sitting} */
  const begun = { owner: takeChosen(), asking: null, usedAt: Date.now(), patience: IDLE };
  const used = () => {
    if (Date.now() - begun.usedAt > begun.patience) begun.owner = null;
    begun.usedAt = Date.now();
  };
  // Once somebody else is at the computer, the pages that the last pupil left open ask again.
  new BroadcastChannel(CHOSEN).onmessage = ({ data }) => {
    if (data.toLowerCase() !== begun.owner?.toLowerCase()) begun.owner = null;
  };
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, used, { capture: true });
  return begun;
}

function takeChosen() {
  try {
    const { name, until } = JSON.parse(localStorage.getItem(CHOSEN) ?? "{}");
    localStorage.removeItem(CHOSEN);
    return Date.now() < until ? name : null;
  } catch {
    return null; // storage is switched off
  }
}

/** The page that this one is about to open need not ask again. @param {string | null} name @param {number} patience */
export function passOn(name, patience = IDLE_AFTER_DOWNLOAD) {
  try {
    localStorage.setItem(CHOSEN, JSON.stringify({ name, until: Date.now() + patience }));
  } catch {
    // So it asks.
  }
}

/** @param {string} name Who has just said that they are here. */
export function confirm(name) {
  Object.assign(sitting, { owner: name, usedAt: Date.now(), patience: IDLE });
  if (name) new BroadcastChannel(CHOSEN).postMessage(name);
}

export const knownOwner = () => sitting.owner;

export function expectToLeave() {
  sitting.patience = IDLE_AFTER_DOWNLOAD;
}

export const isOver = () => !sitting.asking && (sitting.owner === null || Date.now() - sitting.usedAt > sitting.patience);

/**
 * Who is here, which is asked unless it is known to be the `owner`. Nobody is asked about work with no name.
 * @param {Words} words @param {string} owner @param {string[]} names
 */
export async function whoIsHere(words, owner, names) {
  while (sitting.asking) await sitting.asking;
  if (!owner || (owner.toLowerCase() === sitting.owner?.toLowerCase() && !isOver())) return owner;
  sitting.asking = askWho(words, owner, names).then((name) => {
    sitting.asking = null;
    confirm(name);
    return name;
  });
  return sitting.asking;
}
