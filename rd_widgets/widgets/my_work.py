"""The "My work" widget on its own, with the code saved from the course's exercises."""

from rd_widgets.drawing.markup import tag
from rd_widgets.phrases import counted
from rd_widgets.progress.store import Store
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
        store.listeners.append(self.redraw)

    def refresh(self) -> None:
        progress = self._store.progress
        solved = sum(bool(work.solution) for work in progress.puzzles.values())
        passed = sum(bool(work.passed_code) for work in progress.exercises.values())
        write(
            self._heading,
            tag("span", "My work", css="rd-title"),
            f"{counted(solved, 'puzzle')} solved and {counted(passed, 'exercise')} passed.",
        )
        answers = [
            tag("div", tag("b", name), tag("pre", work.code))
            for name, work in progress.exercises.items()
        ]
        write(self._answers, tag("details", tag("summary", "My saved answers"), *answers))
        show(self._answers, answers)
        self.say()
        show(self.prompt, self.complaint)
        self._work.show()

    def close(self) -> None:
        if self.redraw in self._store.listeners:
            self._store.listeners.remove(self.redraw)
        super().close()
