"""The pupil's pages."""

from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import speaking
from rd_widgets.hosting.server.access import RowId, ThisPupil, ThisSchool, found
from rd_widgets.hosting.server.api.bodies import QueryText
from rd_widgets.hosting.server.closed_tests.sitting import is_in_a_test
from rd_widgets.hosting.server.data.tables import SchoolClass
from rd_widgets.hosting.server.markbooks import chosen_part, markbook
from rd_widgets.hosting.server.page_languages import visitors_language
from rd_widgets.hosting.server.refusals import conflict
from rd_widgets.hosting.server.rendering import page
from rd_widgets.teaching.marking.slips import slip_file, slips

routes = APIRouter()


@routes.get("/class/{class_id}")
def class_page(school: ThisSchool, request: Request, class_id: RowId) -> Response:
    with school.database.reading() as db:
        school_class = found(db.get(SchoolClass, class_id))
    with speaking(visitors_language(request, school_class)):
        return page(request, "pupil.html", school_class=school_class, query=request.query_params)


@routes.get("/pupil/{pupil_id}/slip")
def slip(
    school: ThisSchool, request: Request, pupil: ThisPupil, course: QueryText = ""
) -> Response:
    with school.database.reading() as db:
        if is_in_a_test(db, pupil):
            raise conflict(Message("tests.not_during_a_test"))
        school_class = found(db.get(SchoolClass, pupil.class_id))
        book = markbook(db, school_class, [pupil], *chosen_part(db, pupil.class_id, course))
    with speaking(visitors_language(request, school_class)):
        text = slip_file(book, "", pupil.name, slips(book, date.today()))
    return HTMLResponse(text.encode(errors="replace"))
