"""The cells in which a course folder's exercises are answered.

Handing out writes them into notebooks, and the reader gives them to the course as its starters, so
the teacher's folder and every copy agree on what is untouched.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from rd_widgets.common.notebook_files import CellText, read_cells
from rd_widgets.learning.courses.crossings import CardPuzzle
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.folder_functions import NamedFunction
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.courses.predictions import Prediction
from rd_widgets.rules.cards import FULL_HAND

THIS_COURSE = "."  # what a notebook calls the course in whose folder it lies
IMPORT_PACKAGE = "import rd_widgets as rd"

_IMPORT = re.compile(r"^(?:import \w.*|from \w.* import .*)$", re.MULTILINE)
_HEADING = re.compile(r"\A#+ .*\n+")


def is_answered_in_a_cell(exercise: Exercise) -> bool:
    return not (exercise.is_text or isinstance(exercise, CardPuzzle | Prediction))


def answer_cell(exercise: Exercise, course: str = THIS_COURSE) -> str:
    """The starter and its check, or the call that opens the exercise's widget."""
    if not is_answered_in_a_cell(exercise):
        return f'rd.exercise("{exercise.name}", course="{course}")'
    return f'{exercise.starter}\n\n\nrd.check("{exercise.name}", course="{course}")'.lstrip("\n")


def import_cell(exercises: Iterable[Exercise], lender: Course | None) -> str:
    """What the cells of these exercises need. `lender` has those that come from its notebooks."""
    lines = [IMPORT_PACKAGE]
    for exercise in filter(is_answered_in_a_cell, exercises):
        if exercise.kind == "plan":
            lines.append(f"from rd_widgets import {', '.join(sorted(FULL_HAND))}")
        for kind, text in _cells_before(exercise, lender):
            lines += _IMPORT.findall(text) if kind == "code" else ()
    return "\n".join(dict.fromkeys(lines))


def lent_brief(exercise: Exercise, lender: Course) -> str:
    """The text above an exercise in the notebook that it comes from, if it comes from one."""
    above = _cells_before(exercise, lender)[-1:]
    brief = "".join(text for kind, text in above if kind == "markdown")
    brief = _HEADING.sub("", brief)  # the name of a step in its own lesson
    return brief.replace("](../", "](")  # a copy's notebooks lie beside their pictures


def starter_cells(
    exercises: Sequence[Exercise], course: str, lender: Course | None
) -> Iterator[str]:
    """The code cells of a lesson that its pupils type in, and the imports that those need."""
    if typed := [each for each in exercises if is_answered_in_a_cell(each)]:
        yield import_cell(typed, lender)
        yield from (answer_cell(each, course) for each in typed)


def is_from_a_notebook(exercise: Exercise) -> bool:
    """Whether it is typed in a cell and has no file, as in the second course."""
    return is_answered_in_a_cell(exercise) and not isinstance(exercise, NamedFunction)


def _cells_before(exercise: Exercise, lender: Course | None) -> list[CellText]:
    if lender is None or not is_from_a_notebook(exercise):
        return []
    notebook = lender.lesson_of(exercise.name).notebook
    cells = read_cells(notebook) if notebook else []
    check = f'rd.check("{exercise.name}")'
    ends = (at for at, (kind, text) in enumerate(cells) if kind == "code" and check in text)
    return cells[: next(ends, 0)]
