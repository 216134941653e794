"""The course that comes with the package, and that is meant wherever none is named."""

from functools import cache

from rd_widgets.course.model import Course
from rd_widgets.plans.view import PuzzleView
from rd_widgets.puzzle.catalogue import PuzzleSource


@cache
def default_course() -> Course:
    from rd_widgets.course.lessons.contents import COURSE  # building its rivers takes a moment

    return COURSE


def look(river: PuzzleSource, number: int = 1, *, course: Course | None = None) -> PuzzleView:
    """The view of an exercise's river, or of any puzzle, before the first card is played."""
    return PuzzleView((course or default_course()).river(river, number))
