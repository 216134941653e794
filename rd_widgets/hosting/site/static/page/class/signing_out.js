// Signing out of a shared computer. Nothing is deleted until the server has all of it.

import { deleteDrive } from "../drives.js";
import { deletePupil, entriesOf } from "../work/database.js";
import { joinedFile } from "../work/files.js";
import { call, CallError, pathOf, post } from "./api.js";
import { sendAndCheckFiles } from "./own_files.js";
import { classId, lastOpen, lastUse, leaver, ledgerOf, recordOf, sittings } from "./storage.js";

/** @import { SignedIn } from "./api.js" */

const BATCH_LETTERS = 200_000;

/** @param {string[]} texts */
function* batchesOf(texts) {
  for (let rest = texts; rest.length; ) {
    let letters = 0;
    const end = rest.findIndex((text, index) => (letters += text.length) > BATCH_LETTERS && index > 0);
    yield end < 0 ? rest : rest.slice(0, end);
    rest = end < 0 ? [] : rest.slice(end);
  }
}

/** It needs no kernel. Another tab may add more meanwhile. @param {SignedIn} who */
async function sendWork(who) {
  const sent = new Set();
  for (let since = 0; ; ) {
    const unsent = Object.values(await entriesOf(recordOf(who))).filter((text) => !sent.has(text));
    if (!unsent.length) return;
    for (const batch of batchesOf(unsent)) {
      since = (await post(`${pathOf(who)}/exchange`, { since, work: JSON.stringify(joinedFile(batch)) })).cursor;
      for (const text of batch) sent.add(text);
    }
  }
}

/** What kept some of it from arriving, if anything did. @param {SignedIn} who @returns {Promise<CallError | null>} */
export async function sendEverything(who) {
  let obstacle = null;
  for (const send of [sendWork, sendAndCheckFiles]) {
    try {
      await send(who);
    } catch (error) {
      obstacle ??= error instanceof CallError ? error : new CallError();
    }
  }
  return obstacle;
}

/** From now on no page here opens as this pupil, whatever becomes of the network. @param {SignedIn} who */
export function beginSigningOut(who) {
  leaver.set(who.pupil);
  sittings.postMessage(null);
}

/** @param {string} pupil Their id. */
export async function deleteWork(pupil) {
  const who = { pupil, name: "" };
  // First, so that whatever is left if the page is closed now counts as unsent.
  ledgerOf(who).set(null);
  await Promise.all([deletePupil(recordOf(who)), deleteDrive(recordOf(who).key)]);
}

/**
 * Only for a page without Jupyter, which would write its files again.
 * @param {SignedIn} who
 * @returns {Promise<CallError | null>} Why their work is still on this computer, if it is.
 */
export async function signOut(who) {
  beginSigningOut(who);
  const obstacle = await sendEverything(who);
  if (!obstacle) await deleteWork(who.pupil);
  // If the server does not hear of it, the class's page tries again when it is next opened.
  const isOut = await call("POST", "api/sign-out").catch((error) => error.needsSignIn);
  if (isOut) for (const each of [classId, lastOpen, lastUse, leaver]) each.set(null);
  return obstacle;
}
