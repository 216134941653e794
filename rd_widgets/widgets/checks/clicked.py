"""The widgets of the exercises that are clicked on a canvas."""

from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.prediction import PredictionPanel
from rd_widgets.widgets.puzzles.panel import PuzzlePanel


def clicked_panel(course: Course, exercise: Exercise, store: Store) -> Panel:
    if isinstance(exercise, Prediction):
        return PredictionPanel(course, exercise, store)
    return PuzzlePanel(exercise.river(), store, exercise.starter)
