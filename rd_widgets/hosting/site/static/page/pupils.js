// Who is at the computer. They are chosen before Jupyter starts, which then has only their files.

import { deleteDrive, driveOf, FIRST_PUPIL } from "./drives.js";
import { withLock } from "./locks.js";
import { OLD_COPIES, shareOutOldDrive } from "./set_aside.js";
import { root, site } from "./site.js";
import { deleteAll, entriesOf, isSameName, newPupil, pupilsIn, randomKey, save } from "./work/database.js";
import { askName, choose } from "./work/dialog.js";
import { nameFile } from "./work/files.js";
import { deleteOldCopies } from "./work/old_copies.js";
import { confirm, knownOwner, passOn, whoIsHere } from "./work/sitting.js";

/** @import { Pupil } from "./work/database.js" */
/** @import { Host } from "./work/server_host.js" */

const SCOPE = `site ${root.pathname}`; // one origin may have several sites
const LINK_PATIENCE = 10_000; // milliseconds for the page that a click opens to begin loading
const words = site.workWords;
const cleared = new BroadcastChannel(`rd-widgets cleared ${SCOPE}`);

/** @param {Pupil[]} pupils @param {string} name */
const called = (pupils, name) => pupils.find((each) => isSameName(each.name, name));

/** @param {Pupil[]} pupils @param {string} name */
const newcomer = (pupils, name) => ({ ...newPupil(SCOPE, name), ...(pupils.length ? {} : { key: FIRST_PUPIL }) });

/** A new name may be that of somebody who worked without one. @param {Pupil[]} pupils @param {string} name */
async function giveName(pupils, name) {
  let pupil = newcomer(pupils, name);
  for (const each of pupils.filter((one) => !one.name)) {
    const hasWork = Object.keys(await entriesOf(each)).length > 0;
    if (hasWork && (await choose(words.is_left_work_yours, [words.not_mine, words.mine])) !== words.mine) continue;
    pupil = { ...each, name };
    break;
  }
  await save(pupil, { [randomKey()]: nameFile(name) });
  return pupil;
}

/** @param {boolean} needsName */
async function askForPupil(needsName) {
  const known = await pupilsIn(SCOPE);
  const last = called(known, knownOwner() ?? known[0]?.name ?? "") ?? known[0] ?? newcomer(known, "");
  const names = known.map((each) => each.name).filter(Boolean);
  const name = !last.name && needsName ? await askName(words, { names }) : await whoIsHere(words, last.name, names);
  confirm(name);
  const pupils = await pupilsIn(SCOPE); // another tab may have added one meanwhile
  if (!name) return pupils.find((each) => each.key === last.key && !each.name) ?? newcomer(pupils, "");
  return called(pupils, name) ?? giveName(pupils, name);
}

/** @param {Pupil} pupil @returns {Host} */
function hostFor(pupil) {
  return {
    pupils: () => pupilsIn(SCOPE),
    pupilFor: () => pupil,
    async goTo({ name = "", work = "" }) {
      const pupils = await pupilsIn(SCOPE);
      await save(called(pupils, name) ?? newcomer(pupils, name), { [randomKey()]: work });
      passOn(name, LINK_PATIENCE);
      location.reload();
    },
    async forget() {
      await save({ ...pupil, ids: [] }, { [randomKey()]: nameFile(pupil.name) }, Object.keys(await entriesOf(pupil)));
      location.reload(); // their notebooks are still here, so the page asks who is next
    },
    async clear() {
      cleared.postMessage(null);
      await Promise.all([FIRST_PUPIL, ...(await pupilsIn(SCOPE)).map((each) => each.key)].map(deleteDrive));
      await deleteAll(SCOPE);
      deleteOldCopies(OLD_COPIES);
      await choose(words.cleared, [words.ok]);
      location.reload();
    },
  };
}

/** Returns what Jupyter and Python must know to use that pupil's files and work. @param {boolean} needsName */
export async function choosePupil(needsName) {
  await withLock(SCOPE, () => shareOutOldDrive(SCOPE));
  const pupil = await askForPupil(needsName);
  await save(pupil);
  /** @type {any} */ (globalThis)[Symbol.for("rd-widgets site")] = hostFor(pupil);
  cleared.onmessage = () => location.replace(new URL("index.html", root));
  /** @param {Event} event */
  const mayLeave = ({ target }) => {
    const stays = target instanceof Element && target.closest(".rd-panel, .rd-dialog, .cm-editor");
    if (!stays) passOn(knownOwner(), LINK_PATIENCE);
  };
  for (const type of ["click", "change"]) window.addEventListener(type, mayLeave, { capture: true });
  return { key: pupil.key, drive: driveOf(pupil.key), copy: JSON.stringify({ scope: pupil.scope, key: pupil.key }) };
}
