"""The markbook: what goes into it, and the files that come out."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from rd_widgets.common.text import say
from rd_widgets.common.text.languages import speaking
from rd_widgets.hosting.server import hand_ins, markbooks
from rd_widgets.hosting.server.access import OwnClass, OwnPupil, ThisSchool, found
from rd_widgets.hosting.server.api.bodies import (
    TAKES_A_FILE,
    CommentChange,
    OneLine,
    QueryText,
    Upload,
)
from rd_widgets.hosting.server.api.downloads import GIVES_A_FILE, download
from rd_widgets.hosting.server.closed_tests.own_papers import subject_for
from rd_widgets.hosting.server.data.tables import PupilAccount
from rd_widgets.hosting.server.marking_queue import wait_until_marked
from rd_widgets.hosting.server.page_languages import class_language
from rd_widgets.hosting.server.rosters import locked_pupil, pupils_of
from rd_widgets.teaching.marking.exports.filling import filled_export
from rd_widgets.teaching.marking.markbook import Markbook
from rd_widgets.teaching.marking.saved_slips import safe_stem, slips_page, slips_zip

routes = APIRouter(prefix="/api")


class MarkChanges(CommentChange):
    """What is left out stays as it is. A `score` of null gives marking's own back."""

    course: OneLine
    exercise: OneLine
    score: int | None = None


@dataclass(frozen=True)
class ExportToUpload:
    name: str  # to save the file under
    content: str  # in base64
    notes: list[str]  # to read before uploading it


@dataclass(frozen=True)
class _Marked:
    book: Markbook
    pupils: Sequence[PupilAccount]

    @property
    def part_title(self) -> str:
        """The course's, with the lesson's if there is only one."""
        course, sections = self.book.course.title, {task.section for task in self.book.tasks}
        if len(sections) != 1:
            return course
        return say("export.lesson_column", course=course, lesson=sections.pop())

    def file(self, suffix: str, content: bytes | str) -> Response:
        return download(f"{self.book.title} {self.book.course.title}{suffix}", content)


def _marked(
    school: ThisSchool,
    own: OwnClass,
    course: QueryText = "",
    lesson: int | None = None,
    assignment: QueryText = "",
) -> _Marked:
    """A file outlives the moment, so it waits for all that has arrived to be marked."""
    wait_until_marked(school.database, own.id)
    with school.database.reading() as db:
        pupils = pupils_of(db, own.id)
        part = markbooks.chosen_part(db, own.id, course, lesson, assignment)
        return _Marked(markbooks.markbook(db, own, pupils, *part), pupils)


_Marks = Annotated[_Marked, Depends(_marked)]


@routes.get("/classes/{class_id}/marks.csv", **GIVES_A_FILE)
def marks_csv(marks: _Marks, semicolons: bool = False) -> Response:
    return marks.file(".csv", marks.book.to_csv(semicolons=semicolons))


@routes.get("/classes/{class_id}/marks.xlsx", **GIVES_A_FILE)
def marks_xlsx(marks: _Marks) -> Response:
    return marks.file(".xlsx", marks.book.to_xlsx())


@routes.post("/classes/{class_id}/platform-export", openapi_extra=TAKES_A_FILE)
def fill_platform_export(marks: _Marks, content: Upload, column: QueryText = "") -> ExportToUpload:
    """In Canvas the scores go under `column`, or else under the course's and lesson's titles."""
    entries = [pupil.entry for pupil in marks.pupils]
    filled = filled_export(content, marks.book, entries, column or marks.part_title)
    stem = safe_stem(f"{filled.platform} {marks.book.title} {marks.part_title}")
    notes = list(map(str, filled.notes))
    return ExportToUpload(f"{stem}.csv", base64.b64encode(filled.content).decode(), notes)


@routes.get("/classes/{class_id}/slips.html", **GIVES_A_FILE)
def slips_to_print(own: OwnClass, marks: _Marks) -> Response:
    with speaking(class_language(own)):
        return marks.file(".html", slips_page(marks.book, "slips.html"))


@routes.get("/classes/{class_id}/slips.zip", **GIVES_A_FILE)
def slips_to_send(own: OwnClass, marks: _Marks) -> Response:
    with speaking(class_language(own)):
        return marks.file(".zip", slips_zip(marks.book, "slips"))


@routes.post("/classes/{class_id}/hand-ins", openapi_extra=TAKES_A_FILE)
def take_in_hand_ins(
    school: ThisSchool, own: OwnClass, content: Upload, name: QueryText = "", course: QueryText = ""
) -> hand_ins.TakenIn:
    with school.database.reading() as db:
        pupils = pupils_of(db, own.id)
        subject, _ = markbooks.chosen_part(db, own.id, course)
    return hand_ins.take_in(school, pupils, subject.course, name, content)


@routes.patch("/pupils/{pupil_id}/marks", status_code=204)
def change_mark(
    school: ThisSchool, own: OwnPupil, body: MarkChanges, replace: bool = False
) -> None:
    with school.database.reading() as db:
        task = found(found(subject_for(db, own, body.course)).by_name.get(body.exercise))
    with school.database.writing() as db:
        pupil = locked_pupil(db, own.id)
        if body.comment is not None:
            row = markbooks.changed_row(db, pupil, task)
            row.comment = body.comment_after(row.comment or "", replace)
        if "score" in body.model_fields_set:
            markbooks.change_mark(db, pupil, task, body.score)
