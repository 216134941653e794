"""A teacher's own courses."""

from dataclasses import dataclass

import sqlalchemy as sql
from fastapi import APIRouter, Response

from rd_widgets.common.text import Message, quoted
from rd_widgets.hosting.server import courses
from rd_widgets.hosting.server.access import AnyTeacher, OwnCourse, ThisSchool, found
from rd_widgets.hosting.server.api.bodies import TAKES_A_FILE, CallBody, Title, Upload
from rd_widgets.hosting.server.api.classes import checked_title
from rd_widgets.hosting.server.api.downloads import GIVES_A_FILE, download
from rd_widgets.hosting.server.course_zips import packed, unpacked
from rd_widgets.hosting.server.data.tables import Assignment, ClassCourse, StoredCourse
from rd_widgets.hosting.server.refusals import conflict
from rd_widgets.teaching.marking.saved_slips import safe_stem

routes = APIRouter(prefix="/api/courses")


@dataclass(frozen=True)
class CourseState:
    id: str
    name: str  # as `course` in other calls
    title: str
    fault: str  # if there is one, pupils do not get this version
    warnings: list[str]


class CourseTitle(CallBody):
    title: Title


@routes.post("")
def start_course(school: ThisSchool, teacher: AnyTeacher, body: CourseTitle) -> CourseState:
    return _state(courses.start_course(school, teacher, checked_title(body.title)))


@routes.post("/zip", openapi_extra=TAKES_A_FILE)
def take_in_course(
    school: ThisSchool, teacher: AnyTeacher, content: Upload, replace: bool = False
) -> CourseState:
    return _state(courses.take_in_course(school, teacher, content, replace=replace))


@routes.get("/{course_id}/folder.zip", **GIVES_A_FILE)
def course_folder(school: ThisSchool, course: OwnCourse, replaced: bool = False) -> Response:
    """With `replaced`, it is as it was before the last zip took its place."""
    with school.database.reading() as db:
        stored = found(db.get(StoredCourse, course.id))
        content = found(stored.replaced) if replaced else stored.draft
    with unpacked(content) as folder:
        return download(f"{course.title}.zip", packed(folder, safe_stem(course.title)))


@routes.delete("/{course_id}", status_code=204)
def delete_course(school: ThisSchool, course: OwnCourse) -> None:
    """Pupils' work on it stays, and is marked again if the course comes back."""
    classes = sql.select(ClassCourse.class_id).filter_by(course_id=course.id)
    is_set = sql.exists().where(Assignment.class_id.in_(classes), Assignment.course == course.name)
    with school.database.writing() as db:
        if db.scalar(is_set.select()):
            raise conflict(Message("server.course_is_set", title=quoted(course.title)))
        db.execute(sql.delete(StoredCourse).filter_by(id=course.id))


def _state(course: StoredCourse) -> CourseState:
    return CourseState(course.id, course.name, course.title, course.fault, course.warnings)
