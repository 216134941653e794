"""Keeping what a class is set the same, while a teacher changes names and lessons under it."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.hosting.server.data.tables import Assignment, ClassCourse, StoredCourse
from rd_widgets.hosting.server.school import School
from rd_widgets.hosting.server.subjects import own_subject
from rd_widgets.teaching.authoring.maker.saving import SavedExercise


def follow_save(school: School, course: StoredCourse, saved: SavedExercise) -> None:
    """Call it before the course is stored. What is set is then right with either version."""
    with school.database.writing() as db:
        for each in _assignments(db, course):
            if saved.added_lesson in each.lessons:  # that number stood for those in no lesson
                each.lessons = [number for number in each.lessons if number != saved.added_lesson]
                each.names = list(dict.fromkeys([*each.names, *saved.were_in_no_lesson]))
    follow_renames(school, course, {saved.old_name: saved.name})


def follow_renames(school: School, course: StoredCourse, new_names: Mapping[str, str]) -> None:
    """Likewise. `new_names` go by the names before."""
    with school.database.writing() as db:
        for each in _assignments(db, course):
            renamed = (new_names[name] for name in each.names if name in new_names)
            each.names = list(dict.fromkeys([*each.names, *renamed]))


def drop_what_is_gone(school: School, course: StoredCourse) -> None:
    """Otherwise a later exercise with one of those names would be set as soon as it was saved."""
    with school.database.reading() as db:
        subject = None if course.fault else own_subject(db, course)
    if not subject:
        return
    with school.database.writing() as db:
        unchanged = sql.select(StoredCourse.id).filter_by(id=course.id, revision=course.revision)
        for each in _assignments(db, course) if db.scalar(unchanged) else ():
            each.names = [name for name in each.names if name in subject.by_name]
            if not (each.names or each.lessons):
                db.delete(each)


def _assignments(db: Session, course: StoredCourse) -> Sequence[Assignment]:
    classes = sql.select(ClassCourse.class_id).filter_by(course_id=course.id)
    query = sql.select(Assignment).filter_by(course=course.name)
    in_order = query.where(Assignment.class_id.in_(classes)).order_by(Assignment.id)
    return db.scalars(in_order.with_for_update()).all()
