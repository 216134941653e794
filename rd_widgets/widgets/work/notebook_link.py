"""The kernel's line to the open notebook's cells, and the end of a pupil's variables."""

import os
from functools import cache
from inspect import isclass, ismodule, isroutine
from pathlib import Path
from typing import Any

import anywidget
from IPython.core.getipython import get_ipython

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.earlier import cells_in, read_stamped_notebook
from rd_widgets.learning.work.owners import STAMP, stamp_of, stamped_owner, stamped_passes
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.browser import static
from rd_widgets.widgets.base.event_loop import receive_on_event_loop
from rd_widgets.widgets.checks.cell_runs import forget_all_but_imports
from rd_widgets.widgets.work.browser_backup import backup_of
from rd_widgets.widgets.work.exercise_cells import checks_of
from rd_widgets.widgets.work.notebook_keeper import NotebookKeeper, OpenNotebook

_FIRST_CELLS = "rd_widgets_first_cells"


class NotebookLink(anywidget.AnyWidget):
    """Carries the notebook between `static/notebook.js` and a `keeper`. It is never shown."""

    _esm = static("notebook.js")

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.keeper = NotebookKeeper(store, lambda request: self.send({"look": request}))
        shell: Any = get_ipython()
        history = shell.history_manager.input_hist_raw if shell else ()
        self._ran_unseen = {source.strip() for source in history}  # before anything was saved here
        self.on_msg(self._receive)
        receive_on_event_loop(self)

    def _receive(self, _: object, seen: dict[str, Any], __: object) -> None:
        metadata, first_cells = seen["metadata"], []
        match metadata.get(_FIRST_CELLS):
            case {"format": 1, "cells": cells}:
                first_cells = cells_in(cells)
        owner = stamped_owner(metadata.get(STAMP))
        cells = cells_in(seen["cells"])
        ran = (c["id"] for c in cells if checks_of(c) and c["source"].strip() in self._ran_unseen)
        notebook = OpenNotebook(
            seen["path"],
            cells,
            owner,
            first_cells if owner else [],
            passed=stamped_passes(metadata.get(STAMP)) if owner else {},
            touched=frozenset([*seen["edited"], *ran]),
        )
        revised = self.keeper.revised(notebook, seen["request"])
        first = {"format": 1, "cells": revised.first_cells} if revised.first_cells else None
        stamp = revised.owner and stamp_of(revised.owner, revised.passed)
        if (revised.cells, revised.owner, revised.passed) != (cells, owner, notebook.passed):
            self.send(
                {
                    "answers": seen["id"],
                    "cells": revised.cells,
                    "metadata": {STAMP: stamp, _FIRST_CELLS: stamp and first},
                    "clear": list(revised.outputs_to_clear),
                }
            )


@cache
def keeper_of(store: Store) -> NotebookKeeper:
    """The one keeper of this notebook. From now on, the notebook follows the store's pupil."""
    backup_of(store)  # first, so that a newcomer's work is back before their cells are chosen
    keeper = NotebookLink(store).keeper
    if shell := get_ipython():
        # Ahead of the record of cell runs, which must not forget the cell that is about to run.
        shell.events.callbacks["pre_run_cell"].insert(0, lambda _: store.reload())
        keeper.changed_hands.add(lambda: _forget_variables(shell))
        # "Run All" is queued ahead of the browser's first message, so the file must tell.
        path = shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
        if found := read_stamped_notebook(Path(Path(path).name)):
            owner, cells = found
            keeper.notice(OpenNotebook(path, cells, owner))
    return keeper


def _forget_variables(shell: Any) -> None:
    """What was imported stays, so that the newcomer need not run the first cell again."""
    forget_all_but_imports(shell)
    for name, value in list(shell.user_ns.items()):
        is_imported = ismodule(value) or (
            (isroutine(value) or isclass(value))
            and getattr(value, "__name__", None) == name
            and getattr(value, "__module__", None) != "__main__"
        )
        is_shells = name in shell.user_ns_hidden or name.startswith("__")
        if not (is_imported or is_shells or isinstance(value, Course)):
            del shell.user_ns[name]
