// Versions 1 and 2 of the browser's copy: a whole progress file for each name, in localStorage.

import { isSameName, newPupil, pupilsIn, randomKey, save } from "./database.js";

/** @param {string} prefix @returns {[string, string][]} */
function stored(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return []; // storage is switched off
  }
}

/** @param {string} text @returns {{name?: unknown, ids?: unknown}} */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/**
 * Each becomes one entry of its pupil's, which the kernel migrates.
 * @param {string} prefix @param {string} scope @param {{keep?: boolean}} options To `keep` them is for other scopes' sake.
 */
export async function takeOldCopies(prefix, scope, { keep = false } = {}) {
  const last = `${prefix}work/${(stored(`${prefix}name`)[0]?.[1] ?? "").toLowerCase()}`;
  const copies = stored(`${prefix}work/`).sort(([one], [other]) => Number(one === last) - Number(other === last));
  for (const [key, text] of copies) {
    const { name, ids } = parsed(text);
    const owner = { ...newPupil(scope, typeof name === "string" ? name : ""), ids: Array.isArray(ids) ? ids : [] };
    const known = (await pupilsIn(scope)).find((each) => each.name && isSameName(each.name, owner.name));
    if ((await save(known ?? owner, { [`old ${randomKey()}`]: text })) && !keep) localStorage.removeItem(key);
  }
}

/** @param {string} prefix */
export function deleteOldCopies(prefix) {
  for (const [key] of stored(prefix)) localStorage.removeItem(key);
}
