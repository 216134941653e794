// Starts JupyterLite, and looks after a notebook's page until its first board is there.

import { addBar, dismiss, notify, showOfflineReady } from "./bar.js";
import { findClassPage } from "./class/signed_in.js";
import { guestSecret } from "./class/storage.js";
import { showWidgetAlone } from "./clean_view.js";
import { isInCourse } from "./destinations.js";
import { mayHaveOwnStorage } from "./embedding.js";
import { fetchCatalogues, followPupil, followWishes, languageForKernel } from "./language.js";
import { followLink, giveUpOn, openLinksDirectly, putLinkCell, readLink } from "./links.js";
import * as loading from "./loading.js";
import { keepWholeSite, requireNewestSite, startServiceWorker } from "./offline.js";
import { isAsPublished } from "./other_tabs.js";
import { choosePupil } from "./pupils.js";
import { giveWayToOtherTabs, offerNewerEdition, saveAsTyped } from "./saving.js";
import { pageAddress, site, until } from "./site.js";
import { offerToStop } from "./stopping.js";

const KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";

async function startJupyter(notebookPath, { drive, copy, signedIn }) {
  await import("../config-utils.js");
  // The app has not read its settings yet.
  const script = document.getElementById("jupyter-config-data");
  const settings = { ...JSON.parse(script.textContent), contentsStorageName: drive };
  if (signedIn) Object.assign(settings, { settingsStorageName: drive, workspacesStorageName: drive });
  const { env } = settings.litePluginSettings[KERNEL_PLUGIN].loadPyodideOptions;
  env.RD_WIDGETS_COPY = copy;
  env.RD_WIDGETS_PAGE_LANGUAGE = languageForKernel();
  env.RD_WIDGETS_GUEST = `${guestSecret()} ${drive}`;
  if (signedIn) env.RD_WIDGETS_CLASS = signedIn;
  if (notebookPath) env.JPY_SESSION_NAME = `/drive/${notebookPath}`; // as a Jupyter server does
  script.textContent = JSON.stringify(settings);
  const app = await until(() => window.jupyterapp);
  await app.started;
  return app;
}

// Only cells that are still as they were published, so a pupil's endless loop never runs unasked.
async function runOpeningCells(app, panel, linkCode, isAlone) {
  const notebook = panel.content;
  const opening = [linkCode, ...((!isAlone && site.notebooks[panel.context.path]?.opening) || [])];
  const code = notebook.widgets.filter((cell) => cell.model.type === "code");
  const end = code.findIndex((cell) => !opening.includes(cell.model.sharedModel.getSource()));
  const cells = end < 0 ? code : code.slice(0, end);
  if (!cells.length) return;
  notebook.activeCellIndex = notebook.widgets.indexOf(cells[0]);
  for (const cell of cells) notebook.select(cell);
  const running = app.commands.execute("notebook:run-cell");
  notebook.deselectAll();
  await running;
}

const showsBoard = (link) => link?.code || link?.isFront;

async function openNotebook(app, link, inClass) {
  const isThere = await app.serviceManager.contents.get(link.path, { content: false }).catch(() => false);
  if (!isThere) await giveUpOn({ ...link, mayLack: "path" });
  const panel = await until(() => app.shell.currentWidget);
  await panel.context.ready;
  // Jupyter calls its cells a feed but not articles, so a screen reader would find that feed empty.
  panel.node.querySelector('[role="feed"]')?.setAttribute("role", "group");
  giveWayToOtherTabs(app, panel);
  await offerNewerEdition(app, panel.context);
  // A class's list needs no notebook round it, unless the pupil has cells of their own there.
  const isAlone = Boolean(link.isClassList && isAsPublished(panel.context.model.toJSON()));
  const isCourseFront = link.isFront && link.path !== site.home && !waysIn(panel.content);
  if (link.isClassList ? isAlone : isCourseFront || (link.code && !link.isMyWork)) showWidgetAlone(app, panel);
  if (link.code) putLinkCell(panel.context.model.sharedModel, link.code);
  const save = saveAsTyped(panel.context);
  if (inClass) inClass.saveDocument = save;
  const open = () => runOpeningCells(app, panel, link.code, isAlone);
  await panel.sessionContext.ready;
  await panel.sessionContext.session?.kernel?.info;
  loading.show("drawing");
  offerToStop(app, panel, save, open);

  let hasRun = false;
  open().finally(() => setTimeout(() => (hasRun = true), loading.DRAWING_PATIENCE));
  const firstOutput = () => panel.node.querySelector(".jp-CodeCell")?.querySelector(".rd-panel, [data-mime-type*=error]");
  if (link.mayLack === "puzzle") {
    await until(() => firstOutput() || hasRun);
    if (panel.content.widgets[0].model.outputs.toJSON().some((output) => output.output_type === "error")) await giveUpOn(link);
  }
  if (link.fragment) {
    await until(() => hasRun); // each board that appears moves the headings below it
    panel.setFragment(link.fragment);
  } else if (showsBoard(link)) {
    await until(() => firstOutput() || hasRun);
    (waysIn(panel.content) ?? firstOutput())?.scrollIntoView();
  }
}

// Words above the board stay in view if they lead elsewhere, as to a course or to a group's work.
function waysIn({ widgets: [first] }) {
  return first?.model.type === "markdown" && first.model.sharedModel.getSource().includes(".ipynb)") ? first.node : null;
}

async function openTextFile(app, inClass) {
  const panel = await until(() => app.shell.currentWidget);
  await panel.context.ready;
  giveWayToOtherTabs(app, panel);
  const save = saveAsTyped(panel.context);
  if (inClass) inClass.saveDocument = save;
}

async function main() {
  const page = document.body.dataset.notebook;
  const inClass = await findClassPage().catch((error) => followWishes().then(() => Promise.reject(error)));
  await followWishes(inClass?.wishes);
  const link = page === "notebooks" ? readLink(inClass?.link) : null;
  // Python reaches files only through the worker, and never gets them if it starts without one.
  const hasWorker = await startServiceWorker();
  await requireNewestSite(Boolean(link?.fault));
  if (link?.fault) return loading.refuse(link.fault);
  if (link?.needsFiles && !hasWorker) return loading.refuse({ kind: "files" });

  // From here on the site is the newest, the link is good, and Jupyter has not started.
  if (link) followLink(link);
  openLinksDirectly(!showsBoard(link));
  const chosen = inClass ? inClass.prepare() : choosePupil(Boolean(link && isInCourse(site, link)));
  const pupil = chosen.then(({ key }) => inClass || followPupil(key)).then(() => chosen);
  if (link) pupil.then(fetchCatalogues);
  const python = link && loading.fetchPython();
  const started = Promise.all([pupil, python]).then(() => link && loading.show("starting"));
  const [app] = await Promise.all([pupil.then((chosen) => startJupyter(link?.path, chosen)), started]);
  addBar(app, inClass);
  inClass?.keepSendingFiles((cause) => (cause ? notify("file_refused", null, null, { values: { cause } }) : dismiss("file_refused")));
  if (!hasWorker && !inClass && !link?.isTable) notify("no_files");
  if (mayHaveOwnStorage() && !inClass) notify("embedded", "own_tab", pageAddress(page, link?.query ?? location.search));
  if (link) await openNotebook(app, link, inClass);
  else if (page === "edit") await openTextFile(app, inClass);
  loading.end();
  if (hasWorker && (await keepWholeSite()) && !inClass) showOfflineReady();
}

main().catch((error) => {
  loading.fail("not_loaded");
  throw error;
});
