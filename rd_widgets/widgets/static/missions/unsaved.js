// Text that the kernel has not acknowledged. It waits in this tab's storage, through a restart or a reload.
// A draft's `saved_as` has its `key` in the progress, and the `ids` of the pupil whose progress that is.

const unsavedKey = ({ key }) => `rd-widgets unsaved/${key}`;

// `bases` are the texts that the kernel may have saved last.
function keepUnsaved({ saved_as }, text, bases) {
  try {
    if (saved_as) sessionStorage.setItem(unsavedKey(saved_as), JSON.stringify({ version: 1, ids: saved_as.ids, text, bases }));
  } catch {
    // Storage is full or switched off. The text is still on screen.
  }
}

// Returns what is waiting for this draft and this pupil, if anything, and forgets it.
function takeUnsaved({ saved_as }) {
  try {
    const kept = saved_as && JSON.parse(sessionStorage.getItem(unsavedKey(saved_as)));
    if (kept?.version !== 1) return null;
    const isNobodys = !kept.ids.length && !saved_as.ids.length;
    if (!isNobodys && !kept.ids.some((id) => saved_as.ids.includes(id))) return null;
    sessionStorage.removeItem(unsavedKey(saved_as));
    return kept;
  } catch {
    return null;
  }
}
