// Saving a file as it is typed, and what happens to a saved notebook when a newer site comes.

import { dismiss, notify } from "./bar.js";
import { guardAgainstOtherTabs, MARK } from "./other_tabs.js";
import { site } from "./site.js";

const SAVE_DELAY = 250; // milliseconds
const OWNER = "rd_widgets";

// The keys of a pupil who is in mid-word must press nothing, so the notice does not take the focus.
export function giveWayToOtherTabs(app, panel) {
  let shown = null;
  guardAgainstOtherTabs(app.serviceManager.contents, panel.context, (copy) => {
    const name = copy ? "other_tab_copy" : "other_tab";
    if (name === shown) return;
    dismiss(shown);
    panel.node.inert = true;
    notify((shown = name), "work_here", () => location.reload(), { values: { name: copy }, stays: true });
  });
}

// Outputs alone are not saved, so two tabs that only show a notebook never compete for its file.
export function saveAsTyped(context) {
  const shared = context.model.sharedModel;
  const typed = () => JSON.stringify(shared.cells?.map((cell) => [cell.cell_type, cell.getSource()]) ?? shared.getSource());
  const owner = () => JSON.stringify(shared.getMetadata?.(OWNER));
  let saved = null;
  let timer = null;
  let saving = Promise.resolve();

  async function saveChanges() {
    const now = { typed: typed(), owner: owner() };
    if (!saved || (now.typed === saved.typed && now.owner === saved.owner)) return;
    try {
      await context.save();
      saved = now;
      dismiss("not_saved");
    } catch {
      notify("not_saved");
    }
  }

  function save() {
    clearTimeout(timer);
    timer = null;
    return (saving = saving.then(saveChanges));
  }

  context.ready.then(() => (saved = { typed: typed(), owner: owner() }));
  // The first is silent when only a cell's text changes.
  for (const signal of [shared.changed, context.model.contentChanged]) signal.connect(() => (timer ??= setTimeout(save, SAVE_DELAY)));
  document.addEventListener("visibilitychange", save);
  window.addEventListener("beforeunload", (event) => {
    if (!saved || typed() === saved.typed) return;
    save();
    event.preventDefault();
  });
  return save;
}

// A saved notebook hides the published one. It gives way unasked only if nothing was typed in it.
export async function offerNewerEdition(app, context) {
  const mark = context.model.sharedModel.getMetadata(MARK);
  const published = site.notebooks[context.path];
  if (!mark || !published || mark.edition === published.edition) return;
  const { contents } = app.serviceManager;
  const openNewer = async () => {
    await contents.delete(context.path);
    await context.revert();
  };
  if (!mark.edited) return openNewer();
  notify("newer", "open_newer", async () => {
    await context.save();
    await contents.copy(context.path, context.path.split("/").slice(0, -1).join("/"));
    await contents.delete(context.path);
    location.reload();
  });
}
