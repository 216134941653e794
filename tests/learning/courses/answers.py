"""Running a lesson's cells as plain Python, to get at its starters and its model answers."""

import json
from functools import cache
from unittest.mock import MagicMock

from rd_widgets.common.files import bundled_folder
from rd_widgets.common.notebook_files import cells_of
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.bundled import look

LESSON_FILES = "[0-9][0-9]-*.ipynb"
NOTEBOOKS = bundled_folder("notebooks")
TEACHER_LESSONS = sorted((NOTEBOOKS / "teacher").glob(LESSON_FILES))


def all_cells(path):
    """With those that are only for the teacher."""
    return cells_of(json.loads(path.read_text(encoding="utf-8")))


def code_of(path):
    return [text for kind, text in all_cells(path) if kind == "code"]


def answers_in(cells, package=None):
    """What `rd.check` is given in some cells: found by name, and passed as a model answer.

    Their other calls go to the `package`. Without one they do nothing, which is quicker.
    """
    found, passed = {}, {}
    rd = MagicMock(wraps=package, look=look)
    namespace = {"__name__": "__main__", "rd": rd}

    def check(name, *answer):
        (passed if answer else found)[name] = answer[0] if answer else namespace[name]
        return True

    rd.check = check
    for text in cells:
        run_source(text.replace("import rd_widgets as rd", ""), namespace)
    return found, passed


@cache
def model_answers():
    return {name: a for path in TEACHER_LESSONS for name, a in answers_in(code_of(path))[1].items()}


@cache
def starters():
    paths = (NOTEBOOKS / "lessons").glob(LESSON_FILES)
    return {name: answer for path in paths for name, answer in answers_in(code_of(path))[0].items()}
