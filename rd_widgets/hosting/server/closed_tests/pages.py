"""The pages about tests."""

import sqlalchemy as sql
from fastapi import APIRouter, Request, Response

from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import speaking
from rd_widgets.hosting.exchange import PAPER_PREFIX
from rd_widgets.hosting.server.access import (
    AnyTeacher,
    OwnClass,
    RowId,
    ThisPupil,
    ThisSchool,
    found,
)
from rd_widgets.hosting.server.closed_tests import results
from rd_widgets.hosting.server.closed_tests.own_papers import paper_of
from rd_widgets.hosting.server.closed_tests.routes import OwnTest
from rd_widgets.hosting.server.closed_tests.sitting import examinee_for, is_in_a_test, late_attempts
from rd_widgets.hosting.server.data.tables import ClosedTest, SchoolClass
from rd_widgets.hosting.server.page_languages import visitors_language
from rd_widgets.hosting.server.refusals import conflict, not_found
from rd_widgets.hosting.server.rendering import page
from rd_widgets.teaching.authoring.papers import differs_between_papers
from rd_widgets.teaching.marking.typed_answers import TIME_LIMIT, place_for

routes = APIRouter()


@routes.get("/teacher/classes/{class_id}/tests")
def all_tests(school: ThisSchool, request: Request, teacher: AnyTeacher, own: OwnClass) -> Response:
    query = sql.select(ClosedTest).filter_by(class_id=own.id).order_by(ClosedTest.made_at.desc())
    with school.database.reading() as db:
        tests = db.scalars(query).all()
    return page(request, "teacher/tests.html", teacher=teacher, own=own, tests=tests)


@routes.get("/teacher/tests/{test_id}")
def one_test(school: ThisSchool, request: Request, teacher: AnyTeacher, test: OwnTest) -> Response:
    with school.database.reading() as db:
        questions, papers = results.questions_of(db, test), results.marked_papers(db, test)
        return page(
            request,
            "teacher/test.html",
            teacher=teacher,
            own=db.get(SchoolClass, test.class_id),
            test=test,
            questions=questions,
            resits=db.scalars(sql.select(ClosedTest).filter_by(resit_of=test.id)).all(),
            alike=[n for n, q in enumerate(questions, 1) if not differs_between_papers(q.exercise)],
            papers=papers,
            late={each.examinee.pupil.id: late_attempts(db, each.examinee) for each in papers},
        )


@routes.get("/pupil/{pupil_id}/tests/{test_id}")
def marked_paper(
    school: ThisSchool, request: Request, pupil: ThisPupil, test_id: RowId
) -> Response:
    with school.database.reading() as db:
        examinee = found(examinee_for(db, pupil, f"{PAPER_PREFIX}{test_id}"))
        (marked,) = results.marked_papers(db, examinee.test, [examinee])
        if not (examinee.test.is_released and marked.has_sat):  # one who was away may resit it
            raise not_found()
        if is_in_a_test(db, pupil):
            raise conflict(Message("tests.not_during_a_test"))
        paper = paper_of(db, examinee).course
        language = visitors_language(request, db.get(SchoolClass, pupil.class_id))
    # A prediction runs its code.
    with place_for(paper, TIME_LIMIT, progress=False), speaking(language):
        return page(request, "marked_paper.html", paper=paper, marked=marked)
