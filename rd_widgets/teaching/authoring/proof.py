"""Proving an exercise: its answer passes, and its starter and shortcuts do not."""

from collections.abc import Iterator
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise

# More than marking uses, so that a recipe's rare rivers turn up here and not in a pupil's mark.
PROOF_SEEDS = tuple(range(7001, 7021))


class Proof(NamedTuple):
    """A fault stops the course from being handed out, and a warning does not."""

    faults: tuple[Wording, ...]
    warnings: tuple[Wording, ...]


def prove(exercise: Exercise) -> Proof:
    """Try an exercise. This runs the teacher's code, under the same guard as a pupil's."""
    try:
        faults = (*exercise.faults(PROOF_SEEDS), *_faults_with_other_numbers(exercise))
        return Proof(faults, () if faults else tuple(exercise.doubts()))
    except RiverError as error:  # a river that cannot be built
        return Proof((error.reason,), ())


def _faults_with_other_numbers(exercise: Exercise) -> Iterator[Wording]:
    for number, variant in enumerate(exercise.variants, 2):
        for fault in variant.faults(PROOF_SEEDS):
            yield Message("proof.with_numbers", number=number, fault=fault)


def not_yet_taught(course: Course, exercise: Exercise) -> list[str]:
    """What an exercise uses before its course teaches it. With no `teaches`, that is nothing."""
    if not any(lesson.teaches for lesson in course.lessons):
        return []
    return sorted(exercise.constructs_used() - course.taught_by(course.lesson_of(exercise.name)))


def prove_helpers(course: Course, exercise: Exercise) -> Proof:
    """Whether pupils will have the answers that an exercise builds on, when they come to it.

    Its own proof cannot tell, because that is given the helpers' model answers.
    """
    # A mission of the teacher's own may have a helper's name, but only a cell defines one.
    order = [each.name for each in course.exercises.values() if each.is_answered_in_a_cell]
    name, faults, warnings = exercise.name, [], []
    for helper in exercise.needed_helpers():
        if helper not in order:
            in_full = default_course().progress_key(helper)
            faults.append(Message("proof.helper_missing", name=name, helper=in_full))
        elif order.index(helper) > order.index(name):
            faults.append(Message("proof.helper_later", name=name, helper=helper))
        else:
            faults += (
                Message("proof.helper_not_set", name=name, helper=helper, group=quoted(group))
                for group, names in course.groups.items()
                if name in names and helper not in names
            )
            if (lesson := course.lesson_of(helper)) is not course.lesson_of(name):
                warnings.append(Message("proof.helper_apart", helper=helper, lesson=lesson.number))
    return Proof(tuple(faults), tuple(warnings))
