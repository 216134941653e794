// Sharing out the one drive that all pupils once had. It held a progress file, `FILE.earlier-…` for
// each other pupil's progress, and `FILE.earlier-…-NOTEBOOK.ipynb` for their cells.

import { addFile, deleteFile, filesOf, FIRST_PUPIL } from "./drives.js";
import { MARK } from "./other_tabs.js";
import { site } from "./site.js";
import { pupilsIn } from "./work/database.js";
import { addOldCopy, pupilOf, takeOldCopies } from "./work/old_copies.js";

/** @import { File } from "./drives.js" */

export const OLD_COPIES = "rd-widgets//";

const PROGRESS = "river-dragons-progress.json";
const NOTEBOOK = /\.earlier-(\d+-\d+-\w+)-\w{6}-(.*)\.ipynb$/;

/** What Python wrote is stored in any of three forms, by its file's ending. @param {File} file */
function textOf({ content, format }) {
  if (typeof content !== "string") return JSON.stringify(content);
  if (format !== "base64") return content;
  return new TextDecoder().decode(Uint8Array.from(atob(content), (each) => each.charCodeAt(0)));
}

/** @param {File} file */
function notebookIn(file) {
  try {
    return JSON.parse(textOf(file));
  } catch {
    return null;
  }
}

/** Where a notebook that was set aside may go, the best place first. @param {string} path */
function placesFor(path) {
  const [, when, stem] = path.match(NOTEBOOK) ?? [];
  if (!stem) return [path, path.replace(/\.ipynb$/, " (2).ipynb")];
  const homes = Object.keys(site.notebooks).filter((each) => each.split("/").pop()?.slice(0, -6).slice(0, 40) === stem);
  return [...(homes.length === 1 ? homes : []), `${stem} ${when}.ipynb`];
}

/** A notebook as the site would have saved it at a path. @param {File} file @param {any} content @param {string} path */
function savedAt(file, content, path) {
  const kernelspec = { name: "python", display_name: "Python" }; // or Jupyter would ask
  const mark = { format: 1, edition: site.notebooks[path]?.edition, edited: true };
  const metadata = { kernelspec, [MARK]: mark, ...content.metadata };
  return { ...file, type: "notebook", format: "json", content: { ...content, metadata } };
}

/** @param {string} scope @param {File} file */
async function giveBack(scope, file) {
  const content = notebookIn(file);
  const owner = content?.metadata?.rd_widgets?.owner;
  const pupil = owner && (await pupilOf(scope, owner));
  if (!pupil || (pupil.key === FIRST_PUPIL && !NOTEBOOK.test(file.path))) return;
  for (const path of placesFor(file.path)) {
    if (await addFile(pupil.key, savedAt(file, content, path), path)) return deleteFile(FIRST_PUPIL, file.path);
  }
}

/** @param {string} scope @param {File[]} files */
async function shareOutEarlier(scope, files) {
  for (const file of files.filter(({ path }) => path.startsWith(`${PROGRESS}.earlier-`) && !NOTEBOOK.test(path))) {
    if (await addOldCopy(scope, textOf(file))) await deleteFile(FIRST_PUPIL, file.path);
  }
  await takeOldCopies(OLD_COPIES, scope, { keep: true });
  const notebooks = files.filter((file) => file.path.endsWith(".ipynb"));
  const aside = notebooks.filter((file) => NOTEBOOK.test(file.path)).reverse();
  // A notebook that was closed when the computer changed hands still has the last pupil's cells.
  for (const file of [...notebooks.filter((each) => !aside.includes(each)), ...aside]) await giveBack(scope, file);
}

/** A file goes only once it is safe elsewhere, so this can be cut short and run again. @param {string} scope */
export async function shareOutOldDrive(scope) {
  const files = await filesOf(FIRST_PUPIL).catch(() => null);
  const last = files?.find((file) => file.path === PROGRESS);
  if (files && last) {
    if (!(await addOldCopy(scope, textOf(last), FIRST_PUPIL))) return;
    await shareOutEarlier(scope, files);
    await addOldCopy(scope, textOf(last), FIRST_PUPIL); // again, so that they are the one who worked last
    await deleteFile(FIRST_PUPIL, PROGRESS);
  } else if (files && !(await pupilsIn(scope)).length) {
    // With no service worker, Python had no files.
    await takeOldCopies(OLD_COPIES, scope, { keep: true, lastKey: FIRST_PUPIL });
  }
}
