// Draws again the widgets that JupyterLab gave up on while a page was loading.
//
// An output looks for its model every 100 ms, for 2 s, and not once more at the end. If making the
// models keeps the browser busy past that moment, the output says "model not found" for good.

const VIEW = "application/vnd.jupyter.widget-view+json";
const LAST_LOOK = 2500; // milliseconds, after which no output is still looking

async function redrawOutputs(manager) {
  for (const cell of manager.context?.model?.cells ?? []) {
    for (let at = 0; at < (cell.outputs?.length ?? 0); at++) {
      const output = cell.outputs.get(at);
      const id = output.data[VIEW]?.model_id;
      if (!id || !manager.has_model(id)) continue;
      const model = await manager.get_model(id);
      await model.state_change; // includes views that are being made
      const isPanel = model.get("_dom_classes")?.includes("rd-panel");
      if (isPanel && !Object.keys(model.views).length) output.setData({});
    }
  }
}

export default {
  initialize({ model }) {
    if (model.widget_manager) setTimeout(() => redrawOutputs(model.widget_manager), LAST_LOOK);
  },
};
