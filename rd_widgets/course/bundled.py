"""Finding a course: one of the two that come with the package, or a teacher's folder."""

import os
import re
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from rd_widgets.course.course_file import COURSE_FILE, read_course
from rd_widgets.course.exercise import Exercise
from rd_widgets.course.model import Course
from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike
from rd_widgets.plans.view import PuzzleView
from rd_widgets.puzzle.catalogue import PuzzleSource
from rd_widgets.text import Message, did_you_mean, quoted

CourseSource = Course | PathLike | None

FIRST_COURSE = "first-python"

_FOLDERS = Path(__file__).parents[1] / "courses"


@cache
def default_course() -> Course:
    """The second course, which is meant wherever none is named."""
    from rd_widgets.course.lessons.contents import COURSE  # building its rivers takes a moment

    cells = tuple(chain.from_iterable(COURSE.handed_out))
    lessons = (
        lesson._replace(exercises=tuple(_with_starter(each, cells) for each in lesson.exercises))
        for lesson in COURSE.lessons
    )
    return replace(COURSE, lessons=tuple(lessons))


@cache
def _first_course() -> Course:
    return read_course(_FOLDERS / FIRST_COURSE, {})


_BUNDLED = {FIRST_COURSE: _first_course, "second-python": default_course}


def load_course(course: CourseSource = None) -> Course:
    """A course, from its folder or from the name "first-python" or "second-python".

    None of its code is run. Raises `RiverError`.
    """
    if course is None or isinstance(course, Course):
        return course or default_course()
    if not isinstance(course, str | os.PathLike):
        raise RiverError(Message("course_file.needs_quotes", course=quoted(course)))
    name = _as_bundled(course)
    path = Path(os.path.expanduser(course))  # noqa: PTH111 - Path's raises on an unknown user
    if isinstance(course, str) and name in _BUNDLED:
        return _BUNDLED[name]()
    if not os.path.lexists(path):
        advice = did_you_mean(name, _BUNDLED) or Message("course_file.how_to_name", names=_BUNDLED)
        raise RiverError(Message("course_file.not_found", course=str(course), advice=advice))
    return read_course(path.parent if path.name == COURSE_FILE else path, _BUNDLED)


def is_bundled_course(name: object) -> bool:
    """Whether `load_course` takes this for the name of a course that comes with the package."""
    return isinstance(name, str) and _as_bundled(name) in _BUNDLED


def look(river: PuzzleSource, number: int = 1, *, course: CourseSource = None) -> PuzzleView:
    """The view of an exercise's river, or of any puzzle, before the first card is played."""
    return PuzzleView(load_course(course).river(river, number))


def _as_bundled(name: PathLike) -> str:
    return "-".join(str(name).casefold().replace("_", " ").split())


def _with_starter(exercise: Exercise, cells: tuple[str, ...]) -> Exercise:
    """A typed exercise of the second course starts as the cell that checks it."""
    check = re.compile(rf'^rd\.check\("{exercise.name}"\).*', re.MULTILINE)
    cell = next((cell for cell in cells if check.search(cell)), "")
    return replace(exercise, starter=exercise.starter or check.sub("", cell).strip())
