"""The cells in which exercises are answered.

Notebooks are made with them, and a course takes them for its starters, so the folder and every
notebook agree on what is untouched.
"""

from collections.abc import Iterable, Iterator, Sequence

from rd_widgets.learning.courses.check_calls import call_text
from rd_widgets.learning.exercises.exercise import IMPORT_PACKAGE, Exercise

THIS_COURSE = "."  # what a notebook calls the course in whose folder it lies


def answer_cell(exercise: Exercise, course: str = THIS_COURSE) -> str:
    """The starter and its check, or the call that opens the exercise's widget."""
    if not exercise.is_answered_in_a_cell:
        return call_text("exercise", exercise.name, course)
    return followed_by(exercise.starter, call_text("check", exercise.name, course))


def followed_by(code: str, statement: str) -> str:
    """With the blank lines between them that Python's usual style asks for."""
    last_line = code.rpartition("\n")[2]
    blank_lines = 2 if last_line.startswith(" ") else int(last_line != '"""')
    return "\n".join([code, *[""] * blank_lines, statement]).lstrip("\n")


def import_cell(exercises: Iterable[Exercise]) -> str:
    """What the cells of these exercises need."""
    lines = (line for each in exercises if each.is_answered_in_a_cell for line in each.imports)
    return "\n".join(dict.fromkeys([IMPORT_PACKAGE, *lines]))


def starter_cells(exercises: Sequence[Exercise], course: str) -> Iterator[str]:
    """The code cells of a lesson that its pupils type in, and what those need."""
    if typed := [each for each in exercises if each.is_answered_in_a_cell]:
        yield import_cell(typed)
        for exercise in typed:
            yield from filter(None, (exercise.setup, answer_cell(exercise, course)))
