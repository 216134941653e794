"""The "My work" widget on its own, with the code saved from the course's exercises."""

from rd_widgets.drawing.markup import tag
from rd_widgets.progress.store import Store
from rd_widgets.text import Message
from rd_widgets.widgets.controls import show, write
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.work import WorkView


class MyWorkPanel(Panel):
    """A name, download and restore, and each exercise's last answer to copy back into a cell."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._heading = self.controls.html(css="rd-heading")
        self._work = WorkView(self, store)
        self._answers = self.controls.html(css="rd-answers")
        self.lay_out(
            self._heading, self.prompt, self._work.warning, self._work.widget, self._answers
        )
        self.listen(store.changes, lambda: True)

    def refresh(self) -> None:
        progress = self._store.progress
        solved = sum(bool(work.solution) for work in progress.puzzles.values())
        passed = sum(bool(work.passed_code) for work in progress.exercises.values())
        write(
            self._heading,
            tag("span", Message("my_work.title"), css="rd-title"),
            Message("my_work.score", puzzles=solved, exercises=passed),
        )
        answers = [
            tag("div", tag("b", key.rpartition("/")[2]), tag("pre", work.code))
            for key, work in progress.exercises.items()
        ]
        write(self._answers, tag("details", tag("summary", Message("my_work.answers")), *answers))
        show(self._answers, answers)
        self.show_prompt()
        show(self.prompt, self.error)
        self._work.show()
