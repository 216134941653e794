"""Setting work, and watching it being done."""

from datetime import date

import sqlalchemy as sql
from fastapi import APIRouter

from rd_widgets.hosting.server import assignments
from rd_widgets.hosting.server.access import AnyTeacher, OwnClass, RowId, ThisSchool, found
from rd_widgets.hosting.server.api.bodies import CallBody, ChosenWork
from rd_widgets.hosting.server.api.classes import NamedRow
from rd_widgets.hosting.server.data.tables import Assignment
from rd_widgets.hosting.server.live import LiveLesson, live_lesson
from rd_widgets.hosting.server.rosters import tell_pupils

routes = APIRouter(prefix="/api/classes/{class_id}")


class DueDate(CallBody):
    due: date | None = None


class NewAssignment(ChosenWork, DueDate):
    pass


@routes.post("/assignments")
def set_work(
    school: ThisSchool, teacher: AnyTeacher, own: OwnClass, body: NewAssignment
) -> NamedRow:
    with school.database.reading() as db:  # reading a course must not hold up those who write
        assignments.subject_to_set(db, teacher, own.id, body.course)
    with school.database.writing() as db:
        made = assignments.set_work(db, teacher, own.id, **dict(body))
    return NamedRow(made.assignment.id, made.title)


@routes.patch("/assignments/{assignment_id}", status_code=204)
def change_due_date(school: ThisSchool, own: OwnClass, assignment_id: RowId, body: DueDate) -> None:
    with school.database.writing() as db:
        found(db.scalar(_assignment(own.id, assignment_id))).due = body.due
        tell_pupils(db, [own.id])


@routes.delete("/assignments/{assignment_id}", status_code=204)
def take_back(school: ThisSchool, own: OwnClass, assignment_id: RowId) -> None:
    """The work that was done stays."""
    with school.database.writing() as db:
        db.delete(found(db.scalar(_assignment(own.id, assignment_id))))
        tell_pupils(db, [own.id])


@routes.get("/live")
def live(school: ThisSchool, own: OwnClass) -> LiveLesson:
    with school.database.reading() as db:
        return live_lesson(db, own.id)


def _assignment(class_id: str, id: str) -> sql.Select[Assignment]:
    return sql.select(Assignment).filter_by(class_id=class_id, id=id)
