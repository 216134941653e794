"""How far a pupil has come in a course."""

from collections.abc import Iterable
from enum import StrEnum, auto

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.work.store import Store


class Stage(StrEnum):
    """A prediction is done once it is locked in, right or wrong: it cannot be tried again."""

    NEW = auto()
    BEGUN = auto()
    DONE = auto()


class CourseProgress:
    """A view of the store, so it is always up to date."""

    def __init__(self, store: Store, course: Course) -> None:
        self._store, self._course = store, course

    def stage(self, exercise: Exercise) -> Stage:
        is_done, worked_at = self._work_on(exercise)
        return Stage.DONE if is_done else Stage.BEGUN if worked_at else Stage.NEW

    def is_missed(self, exercise: Exercise) -> bool:
        """Whether it is a prediction that was locked in, and was wrong."""
        if not isinstance(exercise, Prediction):
            return False
        locked = self._store.prediction(self._course, exercise.name)
        return locked is not None and not exercise.mark(locked)

    @property
    def has_begun(self) -> bool:
        return any(self.stage(each) is not Stage.NEW for each in self._course.exercises.values())

    def count_done(self, exercises: Iterable[Exercise]) -> int:
        return sum(self.stage(exercise) is Stage.DONE for exercise in exercises)

    def after(self, exercise: Exercise) -> Exercise | None:
        """The next in the course, done or not."""
        exercises = list(self._course.exercises.values())
        later = exercises[list(self._course.exercises).index(exercise.name) + 1 :]
        return later[0] if later else None

    def where_stopped(self) -> Exercise | None:
        """The one that was last worked on or, if that is done, the next one that is not."""
        exercises = list(self._course.exercises.values())
        times = [self._work_on(exercise)[1] for exercise in exercises]
        latest = times.index(max(times)) if times else 0
        in_turn = exercises[latest:] + exercises[:latest]
        return next((each for each in in_turn if self.stage(each) is not Stage.DONE), None)

    def _work_on(self, exercise: Exercise) -> tuple[bool, float]:
        """Whether it is done, and when it was last worked on, or 0."""
        store, course = self._store, self._course
        if isinstance(exercise, CardPuzzle):
            cards = store.work_on(exercise.river())
            return bool(cards.solution), cards.drafted_at
        if isinstance(exercise, Prediction):
            locked = store.progress.predictions.get(course.progress_key(exercise.name))
            return locked is not None, locked.locked_at if locked else 0
        typed = store.answers_to(course, exercise.name)
        return typed.is_passed, typed.saved_at
