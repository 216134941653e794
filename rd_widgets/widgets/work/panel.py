"""The "My work" widget on its own."""

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.cell_runs import record_cell_runs
from rd_widgets.widgets.checks.failed_cells import watch_failed_cells
from rd_widgets.widgets.work.view import WorkView


class MyWorkPanel(Panel):
    """A name, download and restore. It begins every lesson, so it sets the notebook up for one."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        record_cell_runs()
        watch_failed_cells()
        self._heading = self.controls.html(css="rd-heading")
        self._warning = self.controls.html(css="rd-warning")
        self.lay_out(self._heading, self._warning, self.prompt, WorkView(self, store).widget)
        self.listen(store.changes, lambda: True)

    def refresh(self) -> None:
        title = tag("span", Message("my_work.title"), css="rd-title")
        write(self._heading, title, Message("my_work.score", **self._store.progress.score))
        write(self._warning, self._store.warning)
        show(self._warning, self._store.warning)
        self.show_prompt()
        show(self.prompt, self.error)
