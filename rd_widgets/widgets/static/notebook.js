// Shows the open notebook to the kernel, and makes the changes that it answers with.
// Only JupyterLab and Notebook 7 let a widget reach its notebook. Elsewhere this does nothing.

function cellsOf(notebook) {
  return notebook.cells.map((cell) => ({
    id: cell.getId(),
    cell_type: cell.cell_type,
    source: cell.getSource(),
    attachments: cell.getAttachments?.(),
  }));
}

// Cells that stay are changed in place, so that their widgets stay too.
function setCells(notebook, cells) {
  const isSame = (cell, wanted) => cell.getId() === wanted.id && cell.cell_type === wanted.cell_type;
  cells.forEach((wanted, at) => {
    const found = notebook.cells.findIndex((cell, index) => index >= at && isSame(cell, wanted));
    if (found < 0) {
      notebook.insertCell(at, { ...wanted, metadata: wanted.cell_type === "code" ? { trusted: true } : {} });
      return;
    }
    if (found > at) notebook.deleteCellRange(at, found);
    if (notebook.cells[at].getSource() !== wanted.source) notebook.cells[at].setSource(wanted.source);
  });
  if (notebook.cells.length > cells.length) notebook.deleteCellRange(cells.length, notebook.cells.length);
}

function change(context, { cells, metadata, clear }) {
  const notebook = context.model.sharedModel;
  setCells(notebook, cells);
  for (const [key, value] of Object.entries(metadata)) {
    if (value) notebook.setMetadata(key, value);
    else notebook.deleteMetadata(key);
  }
  if (!clear.length) return;
  for (const cell of context.model.cells) {
    if (clear.includes(cell.id)) cell.clearExecution?.();
  }
  // Neither Undo nor the file may bring another pupil's code back. Each cell has its own Undo.
  for (const each of [notebook, ...notebook.cells]) each.clearUndoHistory();
  if (context.contentsModel?.writable) context.save().catch(() => {}); // Jupyter shows the error
}

export default {
  initialize({ model }) {
    const context = model.widget_manager?.context;
    const notebook = context?.model?.sharedModel;
    if (!notebook?.cells) return;
    const shown = new Map(); // by id: what the kernel was shown, and why

    function show(request = {}) {
      if (context.isDisposed) return;
      const [id, cells] = [Math.random(), cellsOf(notebook)];
      shown.set(id, { cells: JSON.stringify(cells), request });
      if (shown.size > 20) shown.delete(shown.keys().next().value);
      const edited = notebook.cells.filter((cell) => cell.canUndo()).map((cell) => cell.getId());
      model.send({ id, request, cells, edited, path: context.path, metadata: notebook.getMetadata() });
    }

    model.on("msg:custom", (message) => {
      if (message.look) return show(message.look);
      const seen = shown.get(message.answers); // if not, it answers another tab
      if (!seen || context.isDisposed) return;
      if (seen.cells !== JSON.stringify(cellsOf(notebook))) return show(seen.request); // typed since
      change(context, message);
      show();
    });
    context.ready.then(() => show());
  },
};
