"""What each pupil was set, going by the roster's groups and the course's."""

from collections.abc import Iterator, Sequence

from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.learning.courses.model import Course
from rd_widgets.teaching.marking.roster import RosterEntry, groups_named
from rd_widgets.teaching.marking.tasks import Task


def exercises_set(course: Course, entry: RosterEntry | None) -> set[str] | None:
    """The names of those set to a pupil's groups. None if the course knows no group of theirs."""
    groups = _groups_of(course, entry)
    return {name for group in groups for name in course.groups[group]} if groups else None


def tasks_set(course: Course, entry: RosterEntry | None, tasks: Sequence[Task]) -> list[bool]:
    """Whether each task counts for a pupil. A teacher's puzzles are set to every group."""
    names = exercises_set(course, entry)
    return [
        task.is_set
        and (
            names is None
            or task.name in names
            or task.exercise is not course.exercises.get(task.name)
        )
        for task in tasks
    ]


def group_problems(course: Course, entry: RosterEntry | None) -> Iterator[Message]:
    """For the pupil's row."""
    if course.groups and entry and entry.group and not _groups_of(course, entry):
        group = entry.group
        advice = suggestion(group, course.groups)
        yield Message("roster.unknown_group", group=quoted(group), advice=advice)


def class_group_problems(course: Course, entries: Sequence[RosterEntry]) -> Iterator[Message]:
    """What would otherwise be said in row after row."""
    without = [quoted(entry.row_name) for entry in entries if not entry.group]
    if len(without) == len(entries):
        if course.groups:
            yield Message("roster.no_groups_given", groups=map(quoted, course.groups))
    elif not course.groups:
        yield Message("roster.course_has_no_groups", course=quoted(course.title))
    elif without:
        yield Message("roster.without_group", names=without)


def _groups_of(course: Course, entry: RosterEntry | None) -> list[str]:
    return groups_named(entry.group, course.groups) if entry else []
