"""Opening the mission widget."""

import os
from collections.abc import Callable
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike
from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.folder import COURSE_FILE
from rd_widgets.learning.courses.answer_cells import THIS_COURSE
from rd_widgets.learning.courses.bundled import (
    CourseSource,
    is_bundled_course,
    load_course,
    surrounding_course_folder,
)
from rd_widgets.learning.work.store import current_store
from rd_widgets.puzzles.catalogue import PuzzleSource, chapters, load_puzzle
from rd_widgets.widgets.base.terminal import shown_in_scripts
from rd_widgets.widgets.missions.course_panel import MissionPanel
from rd_widgets.widgets.missions.free_play import find_river


@shown_in_scripts
def free_play(
    river: PuzzleSource | None = None, *, course: CourseSource = "first-python"
) -> MissionPanel:
    """Run any code on a river: a picture such as "H=o-.-G", a mission of `course`, or a puzzle.

    >>> rd.free_play("H=o-.-G")
    To see this widget, run your code in a Jupyter notebook.
    """
    course = load_course(course)
    found = None if river is None else find_river(river, course)
    return MissionPanel(course, current_store(), free_play=True, river=found)


def open_course(
    course: CourseSource, program: object, lesson: int | None, group: str | None
) -> MissionPanel:
    """A course's map, at a lesson or where the pupil stopped."""
    if program:
        raise RiverError(Message("puzzle_widget.program_without_puzzle"))
    whole = load_course(course)
    return MissionPanel(
        whole if group is None else whole.for_group(group), current_store(), lesson=lesson
    )


def is_course(source: PathLike) -> bool:
    """Whether a name or a path means a course. Puzzles that happen to have a course's name win."""
    file = Path(source) if Path(source).name == COURSE_FILE else Path(source, COURSE_FILE)
    if os.path.lexists(file):
        return not _opens(load_puzzle, file)
    if source == THIS_COURSE:
        return bool(surrounding_course_folder()) or not _opens(chapters, source)
    return is_bundled_course(source) and not (
        _opens(load_puzzle, source) or _opens(chapters, source)
    )


def _opens(read: Callable[[PathLike], object], source: PathLike) -> bool:
    try:
        read(source)
    except RiverError:
        return False
    return True
