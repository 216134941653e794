"""The "My work" widget on its own, with the code saved from the course's exercises."""

from collections.abc import Iterator

from rd_widgets.common.markup import tag
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.cell_runs import record_cell_runs
from rd_widgets.widgets.checks.failed_cells import watch_failed_cells
from rd_widgets.widgets.work.exercise_cells import latest_cell, passed_cell
from rd_widgets.widgets.work.notebook_link import keeper_of
from rd_widgets.widgets.work.owner_line import OwnerLine
from rd_widgets.widgets.work.view import WorkView

_MACROS = Macros(__name__)


class MyWorkPanel(Panel):
    """A name, download and restore, and each exercise's saved code."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        controls = self.controls
        self._store, self._keeper = store, keeper_of(store)
        record_cell_runs()
        watch_failed_cells(self._keeper)
        self._heading = controls.html(css="rd-heading")
        self._unused = controls.html()
        self._offer = controls.box(
            self._unused,
            controls.button(Message("saved_code.use_all"), self._keeper.use_saved_answers),
            css="rd-row rd-offer",
        )
        self._answers = controls.html(css="rd-answers rd-saved")
        owner, work = OwnerLine(self, store, self._heading), WorkView(self, store)
        self.lay_out(owner.widget, self.prompt, work.widget, self._offer, self._answers)
        self.listen(store.changes, lambda: True)
        self.watch(self._keeper.changes, lambda: self._keeper.unused_answers)

    def refresh(self) -> None:
        progress, unused = self._store.progress, self._keeper.unused_answers
        write(
            self._heading,
            tag("span", Message("my_work.title"), css="rd-title"),
            Message("my_work.score", **progress.score),
        )
        write(self._unused, Message("saved_code.unused", count=len(unused)))
        show(self._offer, unused)
        write(self._answers, _MACROS.saved_answers(self._listings()))
        show(self._answers, progress.exercises)
        self.show_prompt()
        show(self.prompt, self.error)

    def _listings(self) -> Iterator[tuple[Message, str]]:
        """Each saved version's heading and code."""
        for key, work in self._store.progress.exercises.items():
            name = key.rpartition("/")[2]
            titles = {  # where the two are the same, the second stays
                latest_cell(work, name): Message("saved_code.version_latest"),
                passed_cell(work, name): Message("saved_code.version_passed"),
            }
            for code, title in titles.items():
                if code:
                    heading = Message(
                        "saved_code.listing_title", name=tag("b", name), version=title
                    )
                    yield heading, code
