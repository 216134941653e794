"""What a class is set."""

import time
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted, say, suggestion
from rd_widgets.common.text.messages import listed
from rd_widgets.hosting.server.access import courses_of
from rd_widgets.hosting.server.data.tables import (
    Assignment,
    ClassCourse,
    PupilAccount,
    StoredCourse,
    TeacherAccount,
)
from rd_widgets.hosting.server.marking_queue import mark_again
from rd_widgets.hosting.server.rosters import pupils_of, tell_pupils
from rd_widgets.hosting.server.subjects import (
    BUNDLED_SUBJECTS,
    Subject,
    own_subject,
    subject_named,
)
from rd_widgets.teaching.marking.names import words
from rd_widgets.teaching.marking.roster import groups_named
from rd_widgets.teaching.marking.tasks import Task

_MOST_NAMED_IN_A_TITLE = 3


class SetTasks(NamedTuple):
    """An assignment, and what is in it as its course is now."""

    assignment: Assignment
    subject: Subject
    tasks: Sequence[Task]

    @property
    def title(self) -> str:
        """Unless the teacher typed one, it follows the titles in the course."""
        assignment = self.assignment
        return assignment.title or title_for(self.subject, assignment.lessons, assignment.names)

    @property
    def required(self) -> list[Task]:
        """Those that the pupil's own score counts. The rest are extras."""
        lessons = self.subject.course.only({task.name for task in self.tasks}).lessons
        return [self.subject.by_name[each.name] for lesson in lessons for each in lesson.required]

    def is_for(self, pupil: PupilAccount) -> bool:
        group = self.assignment.group
        return not group or bool(groups_named(pupil.group, [group]))


def set_to_class(db: Session, class_id: str) -> list[SetTasks]:
    """The newest first."""
    query = sql.select(Assignment).filter_by(class_id=class_id).order_by(Assignment.made_at.desc())
    assignments = db.scalars(query).all()
    subjects = {name: subject_named(db, class_id, name) for name in {a.course for a in assignments}}
    return [
        SetTasks(each, subject, tasks)
        for each in assignments
        if (subject := subjects[each.course])
        if (tasks := _tasks_in(subject, each.lessons, each.names))
    ]


def groups_in(pupils: Iterable[PupilAccount]) -> list[str]:
    """Each once, however it is spelt."""
    return sorted({words(pupil.group): pupil.group for pupil in pupils if pupil.group}.values())


def subject_to_set(db: Session, teacher: TeacherAccount, class_id: str, name: str) -> Subject:
    """One that the class has, or else one of the teacher's. Raises `RiverError`."""
    if subject := subject_named(db, class_id, name):
        return subject
    course = _course_named(db, teacher, name)
    if not (subject := own_subject(db, course)):
        raise RiverError(Message("server.not_published", title=quoted(course.title)))
    return subject


def set_work(
    db: Session,
    teacher: TeacherAccount,
    class_id: str,
    course: str,
    *,
    lessons: Sequence[int],
    names: Sequence[str],
    group: str,
    due: date | None,
    title: str,
) -> SetTasks:
    """Raises `RiverError`."""
    subject = subject_to_set(db, teacher, class_id, course)
    check_choice(db, class_id, subject, [*lessons, *names], group)
    tell_pupils(db, [class_id])
    if not subject_named(db, class_id, course):
        db.add(ClassCourse(class_id=class_id, course_id=_course_named(db, teacher, course).id))
        mark_again(db, [class_id], course)
    in_lessons = {task.name for task in _tasks_in(subject, lessons, ())}
    names = [name for name in dict.fromkeys(names) if name not in in_lessons]
    assignment = Assignment(
        class_id=class_id,
        course=course,
        title=title,
        lessons=sorted(set(lessons)),
        names=names,
        group=group,
        due=due,
        made_at=time.time(),
    )
    db.add(assignment)
    return SetTasks(assignment, subject, _tasks_in(subject, lessons, names))


def check_choice(
    db: Session, class_id: str, subject: Subject, chosen: Sequence[object], group: str
) -> None:
    """Of lessons' numbers and exercises' names. Raises `RiverError`."""
    if not chosen:
        raise RiverError(Message("server.nothing_chosen"))
    subject.course.chosen(chosen)  # it says what is not in the course
    pupils = pupils_of(db, class_id)
    if group and not any(groups_named(pupil.group, [group]) for pupil in pupils):
        advice = suggestion(group, groups_in(pupils))
        raise RiverError(Message("server.empty_group", group=quoted(group), advice=advice))


def _course_named(db: Session, teacher: TeacherAccount, name: str) -> StoredCourse:
    in_order = sorted(db.scalars(courses_of(teacher)), key=lambda c: c.teacher_id == teacher.id)
    courses = {each.name: each for each in in_order}  # so their own wins
    if name not in courses:
        advice = suggestion(name, [*BUNDLED_SUBJECTS, *courses])
        raise RiverError(Message("server.no_such_course", name=quoted(name), advice=advice))
    return courses[name]


def _tasks_in(subject: Subject, lessons: Sequence[int], names: Sequence[str]) -> list[Task]:
    whole = (lesson for lesson in subject.course.lessons if lesson.number in lessons)
    wanted = {*names, *(each.name for lesson in whole for each in lesson.exercises)}
    return [task for task in subject.tasks if task.name in wanted]


def title_for(subject: Subject, lessons: Sequence[int], names: Sequence[str]) -> str:
    whole = [lesson.title for lesson in subject.course.lessons if lesson.number in lessons]
    parts = [*whole, *(task.title for task in _tasks_in(subject, (), names))]
    if (more := len(parts) - _MOST_NAMED_IN_A_TITLE) > 0:
        parts[_MOST_NAMED_IN_A_TITLE:] = [say("common.more", count=more)]
    if parts == [subject.course.title]:
        return subject.course.title
    return say("server.set_title", course=subject.course.title, parts=listed(parts))
