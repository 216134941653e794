"""Marking one pupil's work. Whatever a file claims, everything is played or run again."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from rd_widgets.common.text import Message, quoted, sentences
from rd_widgets.execution.places import WorkMeter
from rd_widgets.learning.answers.borrowing import borrowed_names
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.work.record import PuzzleWork, Work
from rd_widgets.learning.work.standing import first_guess
from rd_widgets.puzzles.stars import stars
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.tasks import Task, TaskKind
from rd_widgets.teaching.marking.typed_answers import mark_script, prepare_to_mark

_MOST_PASSES_TRIED = 5  # the newest
_MOST_VERSIONS = 100  # of one answer, in all of a pupil's files
_FULL_TIME_LIMITS = 3  # that one pupil's answers may use up before each gets less
_EMPTY_SLOT = re.compile(r"(?<![^\s;])_")


class Marker:
    """Marks the files of one pupil."""

    def __init__(
        self, course: Course, hand_ins: Sequence[HandIn], seconds: float, *, trust: bool = False
    ) -> None:
        self._course, self._hand_ins = course, hand_ins
        self._seconds, self._trust = seconds, trust
        self._used = 0.0  # seconds of work
        self.notes: list[Message] = []  # for the teacher, on the answers marked so far

    def mark(self, task: Task) -> Mark:
        """The mark of the pupil's best answer to a task."""
        parts = (file.progress.at(task.key) for file in self._hand_ins)
        work = reduce(Work.merge, parts, Work(task.key))
        if isinstance(task.exercise, Prediction):
            return self._first_prediction(task, work)
        marks = self._typed_answers(task, work) if task.is_typed else _clicked_programs(task, work)
        mark = max(marks, key=_merit, default=Mark())
        if work.passes and not mark.passed and task.is_run:
            mark = self._with_lost_pass(task, work, mark)
        # The model answer is offered after a pass, which it does not make a helped one.
        first = next(iter(work.passes), work) if mark.passed else work
        return mark._replace(help=first.help, runs=first.runs)

    def _first_prediction(self, task: Task, work: Work) -> Mark:
        if (option := first_guess(work, task.exercise)) is None and work.attempts:
            self.notes.append(Message("marking.guessed_before_change", title=quoted(task.title)))
        return Mark() if option is None else Mark.of(task.exercise.mark(option), option)

    def _with_lost_pass(self, task: Task, work: Work, mark: Mark) -> Mark:
        """A pupils' copy has no unseen rivers, so a pass at this very version may fail here."""
        if any(each.version == task.exercise.version for each in work.passes):
            return mark
        if not all(each.version for each in work.passes):
            self.notes.append(Message("marking.passed_perhaps_before", title=quoted(task.title)))
            return mark
        self.notes.append(Message("marking.passed_before_change", title=quoted(task.title)))
        reason = sentences(Message("slip.exercise_changed"), mark.for_pupil or mark.reason)
        return mark._replace(for_pupil=reason)

    def _typed_answers(self, task: Task, work: Work) -> Iterator[Mark]:
        """The mark of each version, up to the first that passes."""
        latest = [each.text for each in reversed(work.latest)]
        runs = [each.text for each in work.attempts if not each.is_draft]
        scripts = [each.text for each in reversed(work.passes)][:_MOST_PASSES_TRIED]
        if task.kind is TaskKind.WRITTEN:  # any text passes, so the newest must come first
            scripts = [*latest, *scripts]
        scripts += [script for file in self._hand_ins for script in file.answers.get(task.name, ())]
        # A draft from a notebook lacks what it needs from other cells, so a run tells more.
        is_in_cell = any(each.cell for each in work.latest)
        scripts += [*runs[-1:], *latest] if is_in_cell else [*latest, *runs[-1:]]
        scripts = list(dict.fromkeys(filter(str.strip, scripts)))
        for script in scripts[:_MOST_VERSIONS]:
            mark = self.mark_script(task, script)
            yield mark
            if mark.passed:
                if task.kind is not TaskKind.WRITTEN and (names := _borrowed(task, script)):
                    self.notes.append(
                        Message("marking.borrowed", title=quoted(task.title), names=names)
                    )
                return
        if len(scripts) > _MOST_VERSIONS:
            note = Message(
                "marking.too_many_versions", title=quoted(task.title), most=_MOST_VERSIONS
            )
            self.notes.append(note)

    def mark_script(self, task: Task, script: str) -> Mark:
        """A hand-in full of answers that never finish must not hold the class up."""
        allowed = _FULL_TIME_LIMITS * self._seconds
        seconds = self._seconds * (allowed / max(allowed, self._used)) ** 2
        mark, used = self.run(task.name, script, seconds)
        self._used += used
        return mark

    def run(self, name: str, script: str, seconds: float) -> tuple[Mark, float]:
        """The mark of a script that may take so many seconds of work, and those that it took."""
        prepare_to_mark(self._course, name, self._seconds, self._trust)
        meter = WorkMeter()
        mark = mark_script(self._course, name, script, seconds, trust=self._trust, meter=meter)
        return mark, meter.seconds


def _clicked_programs(task: Task, work: Work) -> Iterator[Mark]:
    puzzle = work.puzzle or PuzzleWork()
    for attempt in reversed(work.latest):
        if (draft := _EMPTY_SLOT.split(attempt.text)[0]).strip():
            yield _replayed(task, draft, puzzle.cards_given)
    if puzzle.solution.strip():
        solved = _replayed(task, puzzle.solution, puzzle.cards_before_solution)
        yield _with_fewer_stars(solved, puzzle)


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


def _borrowed(task: Task, script: str) -> list[str]:
    """Less what the model answer uses too."""
    model = "\n".join([*task.exercise.imports, task.exercise.answer or ""])
    allowed = borrowed_names(task.name, model)
    return [name for name in borrowed_names(task.name, script) if name not in allowed]
