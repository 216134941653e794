"""An answer on its way to the store, which it reaches only as the work of the pupil who is here."""

from functools import partial

from rd_widgets.common.text import Message
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import ChangedHandsError
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.work.notebook_keeper import NotebookKeeper


class CheckedAnswer:
    """What was run at an exercise. `code` stands alone, and `cell` is for giving back.

    `typed` is the cell as it is in the notebook, if that differs. One that `is_given` to a check as
    a value has no code, and is never saved.
    """

    def __init__(
        self,
        keeper: NotebookKeeper,
        course: Course,
        name: str,
        *,
        cell: str,
        typed: str = "",
        code: str = "",
        passed: bool = False,
        warned: bool = False,
        is_given: bool = False,
    ) -> None:
        self.keeper, self.course, self.name, self.cell = keeper, course, name, cell
        self.is_given = is_given
        self.question: Question | None = None
        self.is_held = False  # from the store, since it may be another pupil's
        self._typed, self._code, self._passed, self._warned = typed or cell, code, passed, warned
        self._handovers = keeper.store.handovers
        keeper.meet(course)

    @property
    def is_earlier_pupils(self) -> bool:
        """Whether the computer has changed hands since it was run."""
        return self._handovers != self.keeper.store.handovers

    def save(self) -> None:
        """Save it, or hold it and set `question`."""
        author = self.keeper.other_author(self.course, self.name, self._code, self._typed)
        if author is None:
            self._save()
        elif self.question is None:
            self.is_held = True
            text = Message("saved_code.is_it_your_own", name=author.name)
            self.question = Question(
                text if author.name else Message("saved_code.is_unnamed_your_own"),
                {
                    Message("saved_code.own"): self._save,
                    Message("saved_code.not_own"): partial(self._drop, author),
                },
            )

    def save_if_cleared_up(self) -> None:
        """The notebook may since have turned out to be this pupil's after all."""
        if self.question and not self.is_earlier_pupils:
            self.save()

    def _save(self) -> None:
        if self.is_earlier_pupils:
            raise ChangedHandsError
        self.question = None
        store = self.keeper.store
        store.save_answer(
            self.course,
            self.name,
            self._code,
            passed=self._passed,
            cell=self.cell,
            warned=self._warned,
        )
        self.is_held = False

    def _drop(self, author: Progress) -> None:
        self.question = None
        if not self.is_earlier_pupils:
            self.keeper.take_out(author, self._code, self._typed)
