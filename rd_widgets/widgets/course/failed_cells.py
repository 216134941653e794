"""An exercise's cell that fails before its check is saved, and gets a sentence under its error."""

import re
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from rd_widgets.course.bundled import default_course
from rd_widgets.course.model import Course
from rd_widgets.errors import RiverError
from rd_widgets.execution.diagnosis import diagnose
from rd_widgets.progress.store import current_store
from rd_widgets.text import Message, sentences

_CHECKED_OR_DEFINED = re.compile(
    r"""\bcheck\( *["'](\w+)["'] *(?:\)|, *course\b)|^def +(\w+)""", re.MULTILINE
)


def watch_failed_cells(course: Course | None = None) -> None:
    """From now on, in this kernel, for the default course and for any that is given."""
    if shell := get_ipython():
        courses = _courses(shell)
        if course and course not in courses:
            courses.insert(0, course)


@cache
def _courses(shell: Any) -> list[Course]:
    courses: list[Course] = []

    def after_cell(result: Any) -> None:
        if error := result and (result.error_before_exec or result.error_in_exec):
            _explain_and_save(result.info.raw_cell, error, courses)

    shell.events.register("post_run_cell", after_cell)
    return courses


def _explain_and_save(cell: str, error: BaseException, courses: list[Course]) -> None:
    names = set(map("".join, _CHECKED_OR_DEFINED.findall(cell)))
    homes = [*courses, default_course()] if names else []
    answered = {name: home for home in homes[::-1] for name in names & home.exercises.keys()}
    if answered and isinstance(error, Exception) and not isinstance(error, RiverError):
        print(sentences(Message("check.not_yet"), diagnose(error, cell=cell).message))
    for name, course in answered.items():
        _save(course, name, cell)


def _save(course: Course, name: str, cell: str) -> None:
    store = current_store()
    is_saved = store.answers_to(course, name).cell.endswith(cell)  # by a check before the error
    if not is_saved and not course.is_starter(cell):
        try:
            store.save_answer(course, name, cell, passed=False, cell=cell)
        except RiverError as error:
            print(error)
