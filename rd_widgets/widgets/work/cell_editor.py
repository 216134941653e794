"""A notebook's cell as the place where an exercise is answered."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial

from rd_widgets.learning.answers.typed import TypedAnswer
from rd_widgets.learning.courses.answer_cells import followed_by
from rd_widgets.learning.courses.check_calls import checks_in
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.record import Work
from rd_widgets.learning.work.store import Store
from rd_widgets.teaching.marking.checking import TriedScript


class CellEditor(Editor):
    """Its text is a whole cell, with the `call` that checks it. Only a pupil changes a cell."""

    def __init__(self, store: Store, course: Course, name: str, call: str) -> None:
        self.exercise, self.call, self._course = course.exercises[name], call, course
        blank = Work(course.progress_key(name))
        super().__init__(store, blank, course.starter_cell(name, call), self.exercise.version)
        self.in_cell = self.starter  # `text` may have more, which the cell takes from others
        self._last_checked: str | None = None

    @property
    def next_draft(self) -> dict[str, object]:
        return super().next_draft | {"call": self.call}

    @property
    def has_later_text(self) -> bool:
        """Whether there is one text elsewhere, and it goes on from this one."""
        return len(self.other_latest()) == 1 and bool(self._later())

    def shown(self, attempt: Attempt) -> str:
        if attempt.cell or self.exercise.name in checks_in(attempt.text):
            return attempt.cell or attempt.text
        return followed_by(attempt.text.rstrip(), self.call)

    def is_same(self, one: str, other: str) -> bool:
        return _lines(one) == _lines(other)

    def open_at(self, cell: str, *, is_edited: bool) -> None:
        """Find which attempt a cell holds or, if it has just been edited, which it was made from.

        Any other text may be older than all of them, so it follows none.
        """
        self.go_on_from(self.starter, [])
        self.in_cell, lines = self.starter, _lines(cell)
        texts = [(_lines(self.shown(each)), each) for each in reversed(self.work.attempts)]
        same = [each for text, each in texts if text == lines]
        same += [each for text, each in texts if text[-len(lines) :] == lines]
        if same or self._is_starter(cell):
            self.go_on_from(self.shown(same[0]) if same else cell, same[:1])
            self.in_cell = cell
        elif base := is_edited and self._nearest(cell, self.work.attempts):
            self.go_on_from(self.shown(base), [base])

    def place_edit(self) -> None:
        """The page says that a cell which was run before it could speak had just been edited."""
        others = [each for each in self.work.attempts if not each.is_in(self._history)]
        base = self._nearest(self.in_cell, others)
        if base and self.other_latest():
            own = [each for each in self.work.attempts if each.is_in(self._history)]
            self.go_on_from(self.text, [*own, base])
            self._save(self._draft_of(self.text))

    def see(self, cell: str) -> None:
        """Save what the cell holds now. Raises `RiverError`."""
        if cell != self.in_cell:
            self.type(cell)
            self.in_cell = cell

    def choose(self, text: str) -> None:
        super().choose(text)
        self.in_cell = text

    def save_check(self, typed: TypedAnswer, tried: TriedScript, verdict: Verdict) -> None:
        self._last_checked = typed.cell
        if tried.script and (verdict.passed or not self._is_untouched(typed.cell)):
            cell, warned = typed.scripts.get(tried.script, typed.cell), bool(tried.objection)
            self.run(tried.script, verdict.passed, verdict.reason, cell=cell, warned=warned)
            self.in_cell = typed.cell

    def save_failure(self, cell: str, reason: object) -> None:
        """A cell that raised an error, unless that came after its check."""
        if cell != self._last_checked and not self._is_untouched(cell):
            self.run(cell.replace(self.call, ""), False, reason, cell=cell)
            self.in_cell = cell

    def _nearest(self, cell: str, attempts: Sequence[Attempt]) -> Attempt | None:
        """That which a cell is most like, unless it is more like the starter."""
        texts = {self.shown(each): each for each in attempts}
        nearest = max([*reversed(texts), self.starter], key=partial(_likeness, cell))
        return texts.get(nearest)

    def _is_starter(self, cell: str) -> bool:
        return self.is_same(cell, self.starter)

    def _is_untouched(self, cell: str) -> bool:
        """Running a fresh notebook from the top is no attempt at its exercises."""
        return self._is_starter(cell) or self._course.is_starter(cell)

    def _draft_of(self, text: str) -> Attempt:
        return Attempt("", 0, text.replace(self.call, "").rstrip(), cell=text)


def _lines(cell: str) -> list[str]:
    return [line.rstrip() for line in cell.splitlines() if line.strip()]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.split(), other.split()).ratio()
