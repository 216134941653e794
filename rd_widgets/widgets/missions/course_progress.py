"""How far a pupil has come in a course."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.hosting.joining.verdicts import class_mark, feedback_on
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.project import Project
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.work.exercise_work import key_of
from rd_widgets.learning.work.record import Work
from rd_widgets.learning.work.standing import first_guess, passed_text
from rd_widgets.learning.work.store import Store


class Stage(StrEnum):
    NEW = auto()
    BEGUN = auto()
    RIGHT = auto()
    MISSED = auto()  # a wrong prediction, which cannot be tried again
    WRITTEN = auto()  # only a teacher can say whether it is right


class Tally(NamedTuple):
    """Of the exercises that are required."""

    total: int = 0
    right: int = 0
    missed: int = 0
    written: int = 0

    @property
    def done(self) -> int:
        return self.right + self.missed + self.written

    @property
    def is_finished(self) -> bool:
        return self.done == self.total

    @property
    def in_words(self) -> Message:
        id = "screen.score_with_missed" if self.missed else "screen.score"
        return Message(id, done=self.done, count=self.total, missed=self.missed)


class CourseProgress:
    """A view of the store, so it is always up to date."""

    def __init__(self, store: Store, course: Course) -> None:
        self._store, self._course = store, course
        self._judged: dict[str, tuple[Work, Stage]] = {}  # by name, since each redraw asks for all

    def stage(self, exercise: Exercise) -> Stage:
        work = self.work_on(exercise)
        mark = None if isinstance(exercise, Prediction) else class_mark(self._store, work.key)
        if mark:
            is_unread = not feedback_on(self._store, work.key).is_changed
            return _passed(exercise) if is_unread else Stage.RIGHT
        if mark is not None:
            return _not_done(work)
        judged = self._judged.get(exercise.name)
        if not judged or judged[0] is not work:
            judged = self._judged[exercise.name] = work, _own_stage(work, exercise)
        return judged[1]

    def is_done(self, exercise: Exercise) -> bool:
        """Whether there is nothing left to do at it, which is not to say that it is right."""
        return self.stage(exercise) not in (Stage.NEW, Stage.BEGUN)

    def to_do(self, exercises: Iterable[Exercise]) -> list[Exercise]:
        return [each for each in exercises if not self.is_done(each)]

    def tally(self, *lessons: Lesson) -> Tally:
        """Of these lessons, or else of the whole course."""
        counted = lessons or self._course.route
        stages = Counter(self.stage(each) for lesson in counted for each in lesson.required)
        kinds = Stage.RIGHT, Stage.MISSED, Stage.WRITTEN
        return Tally(stages.total(), *(stages[kind] for kind in kinds))

    @property
    def has_begun(self) -> bool:
        return any(self.stage(each) is not Stage.NEW for each in self._course.exercises.values())

    def where_stopped(self) -> Exercise | None:
        """The one that was last worked on or, if that is done, the next that is required."""
        exercises = list(self._course.exercises.values())
        last = self.last_worked_on()
        latest = exercises.index(last) if last else 0
        wanted = {last, *(each for lesson in self._course.route for each in lesson.required)}
        in_turn = exercises[latest:] + exercises[:latest]
        return next((each for each in in_turn if each in wanted and not self.is_done(each)), None)

    def last_worked_on(self) -> Exercise | None:
        begun = (each for each in self._course.exercises.values() if self.work_on(each).attempts)
        return max(begun, key=lambda each: self.work_on(each).attempts[-1].order, default=None)

    def work_on(self, exercise: Exercise) -> Work:
        return self._store.progress.at(key_of(self._course, exercise))


def _own_stage(work: Work, exercise: Exercise) -> Stage:
    """Where no class has marked it."""
    if not isinstance(exercise, Prediction):
        return _passed(exercise) if _has_passed(work, exercise) else _not_done(work)
    if (locked := first_guess(work, exercise)) is None:
        return _not_done(work)
    return Stage.RIGHT if exercise.mark(locked) else Stage.MISSED


def _not_done(work: Work) -> Stage:
    return Stage.BEGUN if work.attempts else Stage.NEW


def _has_passed(work: Work, exercise: Exercise) -> bool:
    if isinstance(exercise, CardPuzzle):
        return bool(work.puzzle and work.puzzle.solution)
    return bool(passed_text(work, exercise))


def _passed(exercise: Exercise) -> Stage:
    return Stage.WRITTEN if isinstance(exercise, WrittenAnswer | Project) else Stage.RIGHT
