// Starts JupyterLite, and looks after a notebook's page until its first board is there.

import { addBar, notify, showOfflineReady } from "./bar.js";
import { followLink, openLinksDirectly, putLinkCell } from "./links.js";
import * as loading from "./loading.js";
import { keepWholeSite, startServiceWorker } from "./offline.js";
import { offerNewerEdition, saveAsTyped } from "./saving.js";
import { site, until } from "./site.js";
import { offerToStop } from "./stopping.js";

const KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";

async function startJupyter(notebookPath) {
  await import("../config-utils.js");
  if (notebookPath) {
    // A Jupyter server tells its kernel the same. The app has not read its settings yet.
    const script = document.getElementById("jupyter-config-data");
    const settings = JSON.parse(script.textContent);
    settings.litePluginSettings[KERNEL_PLUGIN].loadPyodideOptions.env.JPY_SESSION_NAME = `/drive/${notebookPath}`;
    script.textContent = JSON.stringify(settings);
  }
  const app = await until(() => window.jupyterapp);
  await app.started;
  return app;
}

// Only cells that are still as they were published, so a pupil's endless loop never runs unasked.
async function runOpeningCells(app, panel, linkCode) {
  const notebook = panel.content;
  const opening = [linkCode, ...(site.notebooks[panel.context.path]?.opening ?? [])];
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

async function openNotebook(app, link) {
  const isThere = await app.serviceManager.contents.get(link.path, { content: false }).catch(() => false);
  if (!isThere) await new Promise(() => location.replace("?missing=1"));
  const panel = await until(() => app.shell.currentWidget);
  await panel.context.ready;
  await offerNewerEdition(app, panel.context);
  if (link.code) putLinkCell(panel.context.model.sharedModel, link.code);
  const save = saveAsTyped(panel.context);
  const open = () => runOpeningCells(app, panel, link.code);
  await panel.sessionContext.ready;
  await panel.sessionContext.session?.kernel?.info;
  loading.show("drawing");
  offerToStop(app, panel, save, open);

  let hasRun = false;
  open().finally(() => setTimeout(() => (hasRun = true), loading.DRAWING_PATIENCE));
  const firstOutput = () => panel.node.querySelector(".jp-CodeCell")?.querySelector(".rd-panel, [data-mime-type*=error]");
  const showsBoard = link.code || link.isFront;
  openLinksDirectly(!showsBoard);
  if (link.fragment) {
    await until(() => hasRun); // each board that appears moves the headings below it
    panel.setFragment(link.fragment);
  } else if (showsBoard) {
    await until(() => firstOutput() || hasRun);
    (waysIn(panel.content) ?? firstOutput())?.scrollIntoView();
  }
}

// Words above the board stay in view if they lead elsewhere, as to a course or to a group's work.
function waysIn({ widgets: [first] }) {
  return first?.model.type === "markdown" && first.model.sharedModel.getSource().includes(".ipynb)") ? first.node : null;
}

async function main() {
  const link = document.body.dataset.notebook === "notebooks" ? followLink() : null;
  const hasWorker = await startServiceWorker();
  const [app] = await Promise.all([startJupyter(link?.path), link && loading.fetchPython()]);
  addBar(app);
  if (!hasWorker) notify("no_files");
  if (link?.isBroken) notify("bad_link");
  if (link) await openNotebook(app, link);
  else if (document.body.dataset.notebook === "edit") saveAsTyped((await until(() => app.shell.currentWidget)).context);
  loading.end();
  if (hasWorker && (await keepWholeSite())) showOfflineReady();
}

main().catch((error) => {
  loading.fail("not_loaded");
  throw error;
});
