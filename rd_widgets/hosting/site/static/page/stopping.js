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
    await session.restartKernel().finally(() => (isStopping = false));
    const notebook = panel.content;
    const place = notebook.activeCellIndex;
    const running = runOpeningCells();
    notebook.activeCellIndex = place; // the pupil stays at the code that must be changed
    await Promise.all([running, notebook.scrollToCell(notebook.activeCell)]);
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
