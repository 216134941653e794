// The way out of an endless loop. Python in a browser cannot be interrupted, only started again.

import { dismiss, notify } from "./bar.js";

const BUSY_PATIENCE = 10_000; // milliseconds
const INTERRUPTS = ["notebook:interrupt-kernel", "kernelmenu:interrupt"];

export function offerToStop(app, panel, save, runOpeningCells) {
  const session = panel.sessionContext;
  let timer;
  let isStopping = false;

  async function stop() {
    if (isStopping) return;
    isStopping = true;
    dismiss("busy");
    notify("stopped");
    await save();
    const notebook = panel.content;
    const place = notebook.activeCell;
    await session.restartKernel().finally(() => (isStopping = false));
    await runOpeningCells();
    notebook.activeCellIndex = notebook.widgets.indexOf(place); // back to the code that must be changed
    await notebook.scrollToCell(notebook.activeCell, "center");
  }

  function offer() {
    if (panel.node.querySelector(".jp-Stdin")) timer = setTimeout(offer, BUSY_PATIENCE); // it waits for input()
    else notify("busy", "stop", stop);
  }

  session.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    if (status === "busy") timer = setTimeout(offer, BUSY_PATIENCE);
    else dismiss("busy");
  });
  app.commands.commandExecuted.connect((_, { id }) => {
    if (INTERRUPTS.includes(id) && session.session?.kernel?.status === "busy") stop();
  });
}
