"""Opening the mission widget."""

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.learning.courses.bundled import (
    CourseSource,
    load_course,
)
from rd_widgets.learning.work.places import current_store
from rd_widgets.puzzles.catalogue import PuzzleSource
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
