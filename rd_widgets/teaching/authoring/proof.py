"""Proving an exercise: its answer passes, and its starter and shortcuts do not."""

from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Wording
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise

# More than marking uses, so that a recipe's rare rivers turn up here and not in a pupil's mark.
PROOF_SEEDS = tuple(range(7001, 7021))


class Proof(NamedTuple):
    """A fault stops the course from being handed out, and a warning does not."""

    faults: tuple[Wording, ...]
    warnings: tuple[Wording, ...]


def prove(exercise: Exercise, seeds: Sequence[int] = PROOF_SEEDS) -> Proof:
    """Try an exercise. This runs the teacher's code, under the same guard as a pupil's."""
    try:
        faults = tuple(exercise.faults(seeds))
        return Proof(faults, () if faults else tuple(exercise.doubts()))
    except RiverError as error:  # a river that cannot be built
        return Proof((error.reason,), ())


def not_yet_taught(course: Course, exercise: Exercise) -> list[str]:
    """What an exercise uses before its course teaches it. With no `teaches`, that is nothing."""
    if not any(lesson.teaches for lesson in course.lessons):
        return []
    return sorted(exercise.constructs_used() - course.taught_by(course.lesson_of(exercise.name)))
