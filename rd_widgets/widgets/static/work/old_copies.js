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

/** @param {string} text @returns {Record<string, any>} */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** With no name and no work, it is nobody's. @param {string} text */
function isBlank(text) {
  const { name, puzzles, exercises, predictions } = parsed(text);
  return !name && !Object.keys({ ...puzzles, ...exercises, ...predictions }).length;
}

/** The pupil whom some stored work names, if they are known. @param {string} scope @param {{name?: unknown, ids?: unknown}} owner */
export async function pupilOf(scope, { name, ids }) {
  const pupils = await pupilsIn(scope);
  const byName = typeof name === "string" && name ? pupils.find((each) => isSameName(each.name, name)) : undefined;
  return byName ?? pupils.find((each) => Array.isArray(ids) && each.ids.some((id) => ids.includes(id)));
}

/** It becomes one entry of its pupil's, which the kernel migrates. @param {string} scope @param {string} text @param {string} key For a new pupil. */
export async function addOldCopy(scope, text, key = randomKey()) {
  const { name, ids } = parsed(text);
  const owner = { ...newPupil(scope, typeof name === "string" ? name : ""), key, ids: Array.isArray(ids) ? ids : [] };
  return save((await pupilOf(scope, owner)) ?? owner, { [randomKey()]: text });
}

/**
 * @param {string} prefix @param {string} scope
 * @param {{keep?: boolean, lastKey?: string}} options To `keep` them is for other scopes' sake. `lastKey` is for who worked last.
 */
export async function takeOldCopies(prefix, scope, { keep = false, lastKey } = {}) {
  const last = `${prefix}work/${(stored(`${prefix}name`)[0]?.[1] ?? "").toLowerCase()}`;
  const copies = stored(`${prefix}work/`).sort(([one], [other]) => Number(one === last) - Number(other === last));
  for (const [key, text] of copies.filter(([, each]) => !isBlank(each))) {
    if ((await addOldCopy(scope, text, key === last ? lastKey : undefined)) && !keep) localStorage.removeItem(key);
  }
}

/** @param {string} prefix */
export function deleteOldCopies(prefix) {
  for (const [key] of stored(prefix)) localStorage.removeItem(key);
}
