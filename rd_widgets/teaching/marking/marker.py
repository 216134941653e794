"""Marking one pupil's work. Whatever a file claims, everything is played or run again."""

import re
from collections.abc import Iterator, Sequence

from rd_widgets.common.text import Message
from rd_widgets.execution.runners import Runner
from rd_widgets.learning.answers.borrowing import borrowed_names
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.work.record import PuzzleWork
from rd_widgets.puzzles.stars import stars
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.tasks import Task, TaskKind
from rd_widgets.teaching.marking.typed_answers import mark_script

_EMPTY_SLOT = re.compile(r"(?<![^\s;])_")


class Marker:
    """Marks the files of one pupil. The runner is theirs alone until the marker is done with it."""

    def __init__(
        self, course: Course, hand_ins: Sequence[HandIn], runner: Runner, seconds: float
    ) -> None:
        self._course, self._hand_ins = course, hand_ins
        self._runner, self._seconds = runner, seconds
        self.notes: list[Message] = []  # for the teacher, on the answers marked so far

    def mark(self, task: Task) -> Mark:
        """The mark of the pupil's best answer to a task."""
        if isinstance(task.exercise, Prediction):
            return self._first_prediction(task)
        marks = self._typed_answers(task) if task.is_typed else self._clicked_programs(task)
        return max(marks, key=_merit, default=Mark())

    def _first_prediction(self, task: Task) -> Mark:
        found = [file.progress.predictions.get(task.key) for file in self._hand_ins]
        first = min(filter(None, found), key=lambda locked: locked.locked_at, default=None)
        return Mark.of(task.exercise.mark(first.option), first.option) if first else Mark()

    def _typed_answers(self, task: Task) -> Iterator[Mark]:
        """The mark of each version, up to the first that passes."""
        found = (file.progress.exercises.get(task.key) for file in self._hand_ins)
        saved = sorted(filter(None, found), key=lambda work: -work.saved_at)
        scripts = [work.passed_code for work in saved]
        if task.kind is TaskKind.WRITTEN:  # any text passes, so the newest must come first
            scripts = [text for work in saved for text in (work.code, work.passed_code)]
        scripts += [script for file in self._hand_ins for script in file.answers.get(task.name, ())]
        scripts += [work.code for work in saved]
        for script in dict.fromkeys(filter(str.strip, scripts)):
            mark = mark_script(self._runner, self._course, task.name, script, self._seconds)
            yield mark
            if mark.passed:
                is_code = task.kind is not TaskKind.WRITTEN
                if is_code and (names := borrowed_names(task.name, script)):
                    self.notes.append(Message("marking.borrowed", name=task.name, names=names))
                return

    def _clicked_programs(self, task: Task) -> Iterator[Mark]:
        found = (file.progress.puzzles.get(task.key) for file in self._hand_ins)
        saved = sorted(filter(None, found), key=lambda work: -work.drafted_at)
        for work in saved:
            draft = _EMPTY_SLOT.split(work.draft)[0]
            if draft.strip():
                yield _replayed(task, draft, max(each.cards_given for each in saved))
            if work.solution.strip():
                yield _with_fewer_stars(
                    _replayed(task, work.solution, work.cards_before_solution), work
                )


def _replayed(task: Task, program: str, cards_given: int) -> Mark:
    verdict = task.exercise.mark(program)
    mark = Mark.of(verdict, program)
    if not verdict.passed:
        return mark
    slots = verdict.attempts[0].result.slots
    return mark._replace(stars=stars(slots, task.exercise.river().par, cards_given))


def _with_fewer_stars(mark: Mark, work: PuzzleWork) -> Mark:
    """The stars that a file claims can lower those worked out, and never raise them."""
    return mark._replace(stars=min(mark.stars, work.stars or mark.stars))


def _merit(mark: Mark) -> tuple[bool, bool, int]:
    return bool(mark.passed), mark.passed is not None, mark.stars
