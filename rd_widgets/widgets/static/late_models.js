// anywidget gives a model 2 s to load its script. After that the widget is still drawn, but every
// message to it is refused for good. Such a model is given ipywidgets' own handler, and its state.
// Put in front of bridge.js.

const CHECKED = Symbol.for("rd-widgets checked");

async function reviveIfLate(model) {
  if (model[CHECKED] || !model.comm || !model.get("_anywidget_id")?.startsWith("rd_widgets.")) return;
  model[CHECKED] = true;
  try {
    await model._handle_comm_msg({ content: { data: {} } }); // an empty message does nothing
  } catch {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg(plain._handle_comm_msg.bind(model));
    model.comm.send({ method: "request_state" }, {});
  }
}

function reviveLateModels(manager) {
  for (const model of Object.values(manager?._models ?? {})) model.then(reviveIfLate, () => {});
}
