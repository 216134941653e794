"""What each pupil was set, going by the roster's groups and the course's."""

from collections.abc import Iterator, Sequence

from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.learning.courses.model import Course
from rd_widgets.teaching.marking.pupil import Pupil
from rd_widgets.teaching.marking.roster import groups_named
from rd_widgets.teaching.marking.tasks import Task


def exercises_set(course: Course, pupil: Pupil) -> set[str] | None:
    """The names of those set to a pupil's groups. None if the course knows no group of theirs."""
    groups = _groups_of(course, pupil)
    return {name for group in groups for name in course.groups[group]} if groups else None


def tasks_set(course: Course, pupil: Pupil, tasks: Sequence[Task]) -> list[bool]:
    """Whether each task counts for a pupil. A teacher's puzzles are set to every group."""
    names = exercises_set(course, pupil)
    return [
        task.is_set
        and (
            names is None
            or task.name in names
            or task.exercise is not course.exercises.get(task.name)
        )
        for task in tasks
    ]


def group_problems(course: Course, pupil: Pupil) -> Iterator[Message]:
    """For the pupil's row."""
    if course.groups and pupil.entry and pupil.entry.group and not _groups_of(course, pupil):
        group = pupil.entry.group
        advice = suggestion(group, course.groups)
        yield Message("roster.unknown_group", group=quoted(group), advice=advice)


def class_group_problems(course: Course, pupils: Sequence[Pupil]) -> Iterator[Message]:
    """What would otherwise be said in row after row."""
    entries = [pupil.entry for pupil in pupils if pupil.entry]
    without = [quoted(entry.row_name) for entry in entries if not entry.group]
    if len(without) == len(entries):
        if course.groups:
            yield Message("roster.no_groups_given", groups=map(quoted, course.groups))
    elif not course.groups:
        yield Message("roster.course_has_no_groups", course=quoted(course.title))
    elif without:
        yield Message("roster.without_group", names=without)


def _groups_of(course: Course, pupil: Pupil) -> list[str]:
    return groups_named(pupil.entry.group, course.groups) if pupil.entry else []
