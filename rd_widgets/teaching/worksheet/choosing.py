"""What goes on a worksheet: puzzles, and a course's exercises by lesson, group or name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import PuzzleError, RiverError
from rd_widgets.common.files import given_path
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.learning.course_files.folder import COURSE_FILE, EXERCISES_FOLDER
from rd_widgets.learning.courses.bundled import (
    BUNDLED,
    CourseSource,
    is_bundled_course,
    load_course,
)
from rd_widgets.learning.courses.course_file import has_course
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzles
from rd_widgets.puzzles.model import Puzzle


class SheetItem(NamedTuple):
    exercise: Exercise
    course: Course | None = None  # a puzzle may have none


SheetSource = PuzzleSource | Course | int


def choose(
    sources: Sequence[SheetSource],
    course: CourseSource = None,
    lesson: int | None = None,
    group: str | None = None,
) -> list[SheetItem]:
    """A course stands for all its exercises, unless some of them, or lessons, come after it."""
    parts: list[tuple[Course, list[SheetSource]] | SheetSource] = []
    names: list[SheetSource] = []
    current = None
    for source in sources if course is None else (load_course(course), *sources):
        if found := _as_course(source):
            current = found if group is None else found.for_group(group)
            parts.append((current, names := []))
        elif current and (source in current.exercises or whole_number(source) is not None):
            names.append(source)
        else:
            parts.append(source)
    if current is None and (lesson, group) != (None, None):
        raise RiverError(Message("worksheet.needs_course"))
    items: list[SheetItem] = []
    for part in parts:
        if isinstance(part, tuple):
            wanted = part[1] if lesson is None else [lesson, *part[1]]
            items += (SheetItem(each, part[0]) for each in part[0].chosen(wanted))
        else:
            items += _puzzles_or_exercise(part, current)
    return items


def _as_course(source: SheetSource) -> Course | None:
    if isinstance(source, Course):
        return source
    if isinstance(source, Puzzle | int):
        return None
    path = given_path(source)
    is_course = has_course(path.parent if path.name == COURSE_FILE else path)
    return load_course(source) if is_course or is_bundled_course(source) else None


def _puzzles_or_exercise(source: SheetSource, course: Course | None) -> Sequence[SheetItem]:
    """A puzzle wins over an exercise of the same name."""
    try:
        puzzles = load_puzzles(source)  # type: ignore[arg-type]  # it refuses what is no name
        return [SheetItem(CardPuzzle.of(each)) for each in puzzles]
    except PuzzleError:
        for each, name in _courses_that_may_have(str(source)):
            if name in each.exercises:
                return [SheetItem(each.exercises[name], each)]
        if course and str(source).isidentifier():
            course.exercise(source)  # its refusal suggests the nearest name
        raise


def _courses_that_may_have(written: str) -> Iterator[tuple[Course, str]]:
    """For `name`, `course/name` or the path of an exercise's file."""
    path = Path(written)
    folder = path.parent.parent if path.parent.name == EXERCISES_FOLDER else path.parent
    if written.isidentifier():
        with suppress(RiverError):
            yield load_course("."), written
        yield from ((load(), written) for load in BUNDLED.values())
    elif course := _as_course(str(folder)):
        yield course, path.stem
