"""The teacher's pages. They only show; whatever changes anything is a call in `api/`."""

from collections.abc import Sequence

import sqlalchemy as sql
from fastapi import APIRouter, Request, Response
from markupsafe import Markup
from sqlalchemy.orm import Session

from rd_widgets.common.markup import html
from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import speaking
from rd_widgets.hosting.server import markbooks, subjects
from rd_widgets.hosting.server.access import (
    AnyTeacher,
    OwnClass,
    OwnCourse,
    OwnPupil,
    ThisSchool,
    classes_of,
    courses_of,
)
from rd_widgets.hosting.server.addresses import class_link
from rd_widgets.hosting.server.api.bodies import QueryText
from rd_widgets.hosting.server.assignments import groups_in, set_to_class, subject_to_set
from rd_widgets.hosting.server.closed_tests.own_papers import subject_for
from rd_widgets.hosting.server.closed_tests.results import totals_of_tests
from rd_widgets.hosting.server.closed_tests.sitting import examinee_for, late_attempts
from rd_widgets.hosting.server.courses import draft_lessons
from rd_widgets.hosting.server.data.tables import (
    ClassTeacher,
    PupilAccount,
    SchoolClass,
    StoredCourse,
    StoredWork,
    TeacherAccount,
)
from rd_widgets.hosting.server.live import live_lesson
from rd_widgets.hosting.server.live_cards import live_card, work_link
from rd_widgets.hosting.server.marking_queue import count_waiting
from rd_widgets.hosting.server.page_languages import class_language, visitors_language
from rd_widgets.hosting.server.rendering import page
from rd_widgets.hosting.server.rosters import pupils_of
from rd_widgets.hosting.server.work import work_in
from rd_widgets.learning.courses.bundled import FIRST_COURSE
from rd_widgets.teaching.guides import lesson_notes
from rd_widgets.teaching.marking import cells, marks_page
from rd_widgets.teaching.marking.stored_marks import read_mark

routes = APIRouter()


@routes.get("/")
def front(request: Request) -> Response:
    with speaking(visitors_language(request)):
        return page(request, "front.html")


@routes.get("/teacher")
def home(school: ThisSchool, request: Request, teacher: AnyTeacher) -> Response:
    size = sql.select(sql.func.count()).where(PupilAccount.class_id == SchoolClass.id)
    classes = classes_of(teacher).add_columns(size.scalar_subquery())
    with school.database.reading() as db:
        return page(
            request,
            "teacher/home.html",
            teacher=teacher,
            classes=db.execute(classes).all(),
            courses=db.scalars(courses_of(teacher)).all(),
            is_first=teacher.id == school.first_teacher_id,
            others=_other_teachers(db, teacher),
        )


@routes.get("/teacher/courses/{course_id}")
def course_page(
    school: ThisSchool, request: Request, teacher: AnyTeacher, course: OwnCourse
) -> Response:
    with school.database.reading() as db:
        classes = db.scalars(classes_of(teacher)).all()
        was_replaced = db.scalar(
            sql.select(StoredCourse.replaced.is_not(None)).filter_by(id=course.id)
        )
    lessons = draft_lessons(school, course)
    return page(
        request,
        "teacher/course.html",
        teacher=teacher,
        course=course,
        lessons=lessons,
        was_replaced=was_replaced,
        classes=classes,
    )


@routes.get("/teacher/classes/{class_id}")
def live(school: ThisSchool, request: Request, teacher: AnyTeacher, own: OwnClass) -> Response:
    with school.database.reading() as db:
        return page(
            request,
            "teacher/live.html",
            teacher=teacher,
            own=own,
            link=class_link(school, request, own),
            lesson=live_lesson(db, own.id),
            live_card=live_card,
            work_link=work_link,
        )


@routes.get("/teacher/classes/{class_id}/work")
def set_work(
    school: ThisSchool,
    request: Request,
    teacher: AnyTeacher,
    own: OwnClass,
    course: QueryText = "",
    test: bool = False,
) -> Response:
    with school.database.reading() as db:
        were_set = set_to_class(db, own.id)
        course = course or next((each.subject.name for each in were_set), FIRST_COURSE)
        subject = subject_to_set(db, teacher, own.id, course)
        titles = {each.name: each.course.title for each in subjects.subjects_of(db, own.id)}
        own_titles = {each.name: each.title for each in db.scalars(courses_of(teacher))}
        return page(
            request,
            "teacher/set_work.html",
            teacher=teacher,
            own=own,
            were_set=were_set,
            subject=subject,
            makes_test=test,
            titles=titles | own_titles,
            notes=lesson_notes(subject.course),
            groups=groups_in(pupils_of(db, own.id)),
        )


@routes.get("/teacher/classes/{class_id}/marks")
def marks(
    school: ThisSchool,
    request: Request,
    teacher: AnyTeacher,
    own: OwnClass,
    course: QueryText = "",
    lesson: int | None = None,
    assignment: QueryText = "",
) -> Response:
    with school.database.reading() as db:
        pupils = pupils_of(db, own.id)
        subject, part = markbooks.chosen_part(db, own.id, course, lesson, assignment)
        book = markbooks.markbook(db, own, pupils, subject, part)
        # A whole term's answers would be slow, and each is one click away.
        sheet = marks_page.to_html(
            book,
            whole=False,
            with_answers=bool(part),
            other_totals=totals_of_tests(db, own.id, pupils),
        )
        return page(
            request,
            "teacher/marks.html",
            teacher=teacher,
            own=own,
            pupils=pupils,
            subject=subject,
            in_use=markbooks.subjects_in_use(db, own.id) or [subject],
            were_set=set_to_class(db, own.id),
            chosen={"course": subject.name, "lesson": lesson, "assignment": assignment},
            waiting=count_waiting(db, own.id),
            sheet=Markup(sheet),
        )


@routes.get("/teacher/classes/{class_id}/pupils")
def roster(school: ThisSchool, request: Request, teacher: AnyTeacher, own: OwnClass) -> Response:
    with school.database.reading() as db:
        sharing = sql.select(ClassTeacher.teacher_id).filter_by(class_id=own.id)
        with speaking(language := class_language(own)):
            steps = [html(Message("joining.card_open")), html(Message("joining.card_type"))]
        return page(
            request,
            "teacher/pupils.html",
            card_language=language,
            card_steps=steps,
            teacher=teacher,
            own=own,
            pupils=pupils_of(db, own.id),
            classes=db.scalars(classes_of(teacher)).all(),
            others=_other_teachers(db, teacher),
            sharing=db.scalars(sharing).all(),
        )


@routes.get("/teacher/pupils/{pupil_id}")
def attempts(
    school: ThisSchool,
    request: Request,
    teacher: AnyTeacher,
    pupil: OwnPupil,
    course: QueryText = "",
    exercise: QueryText = "",
) -> Response:
    with school.database.reading() as db:
        subject = subject_for(db, pupil, course)
        subject = subject or markbooks.chosen_part(db, pupil.class_id, course)[0]
        tried = set(db.scalars(sql.select(StoredWork.key).filter_by(pupil_id=pupil.id)))
        task = subject.by_name.get(exercise)
        row = task and db.get(StoredWork, (pupil.id, task.key))
        late = late_attempts(db, examinee) if (examinee := examinee_for(db, pupil, course)) else {}
        tried |= {each.key for each in subject.tasks if each.name in late or each is task}
        # A paper's questions are shown by themselves.
        others = [] if examinee else markbooks.subjects_in_use(db, pupil.class_id)
        shown = {each.name: each for each in (subject, *others)}.values()
        choices = ((each, [it for it in each.tasks if it.key in tried]) for each in shown)
        return page(
            request,
            "teacher/attempts.html",
            teacher=teacher,
            pupil=pupil,
            subject=subject,
            choices=[(each, tasks) for each, tasks in choices if tasks],
            task=task,
            row=row,
            mark=read_mark(row.mark if row else ""),
            attempts=work_in(row).attempts if row else (),
            late=late.get(exercise, ()),
            scores=cells.scores(task) if task else (),
        )


def _other_teachers(db: Session, teacher: TeacherAccount) -> Sequence[TeacherAccount]:
    others = sql.select(TeacherAccount).where(TeacherAccount.id != teacher.id)
    return db.scalars(others.order_by(TeacherAccount.name)).all()
