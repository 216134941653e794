"""Where the work on each kind of exercise is saved."""

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.record import Work
from rd_widgets.learning.work.standing import first_guess
from rd_widgets.learning.work.store import Store


def key_of(course: Course, exercise: Exercise) -> str:
    """Cards that are clicked count wherever their puzzle is met."""
    if isinstance(exercise, CardPuzzle):
        return exercise.puzzle.fingerprint
    return course.progress_key(exercise.name)


def editor_of(store: Store, course: Course, exercise: Exercise, starter: str = "") -> Editor:
    """For an answer that is typed in a widget or given as text. It opens at the pupil's latest."""
    editor = Editor(store, Work(key_of(course, exercise)), starter, exercise.version)
    editor.follow()
    return editor


class Guess:
    """A pupil's one guess at a prediction, as it is now."""

    def __init__(self, store: Store, course: Course, prediction: Exercise) -> None:
        self._store, self._prediction = store, prediction
        blank = Work(key_of(course, prediction), is_prediction=True)
        self.editor = Editor(store, blank, version=prediction.version)

    @property
    def locked(self) -> str | None:
        """The id of the option."""
        return first_guess(self.editor.work, self._prediction)

    def lock_in(self, option: str) -> None:
        """Unless one is locked in already."""
        self._store.reload()
        if self.locked is None:
            self.editor.run(option, self._prediction.mark(option).passed, verdict="")
