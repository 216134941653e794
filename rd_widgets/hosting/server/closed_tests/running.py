"""What a teacher does to a test."""

import secrets
import time
from collections.abc import Iterable, Sequence

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted, say
from rd_widgets.hosting.server import assignments, limits
from rd_widgets.hosting.server.closed_tests.sitting import examinees_of
from rd_widgets.hosting.server.data.tables import (
    ClosedTest,
    PupilAccount,
    StoredCourse,
    StoredWork,
    TeacherAccount,
    TestDesk,
)
from rd_widgets.hosting.server.marking_queue import mark_again_where
from rd_widgets.hosting.server.refusals import conflict
from rd_widgets.hosting.server.rosters import tell_pupils
from rd_widgets.hosting.server.subjects import own_subject
from rd_widgets.teaching.authoring.papers import questions_for


def make_test(
    db: Session,
    teacher: TeacherAccount,
    class_id: str,
    course: str,
    *,
    lessons: Sequence[int],
    names: Sequence[str],
    group: str,
    title: str,
) -> ClosedTest:
    """Not yet in the database. Raises `RiverError`."""
    subject = assignments.subject_to_set(db, teacher, class_id, course)
    assignments.check_choice(db, class_id, subject, [*lessons, *names], group)
    questions = questions_for(subject.course, [*lessons, *names])
    if len(questions) > limits.QUESTIONS:
        raise RiverError(Message("tests.too_long", most=limits.QUESTIONS, count=len(questions)))
    stored = db.get(StoredCourse, subject.row_id) if subject.row_id else None
    return ClosedTest(
        class_id=class_id,
        title=title or assignments.title_for(subject, lessons, names),
        course=course,
        names=[each.name for each in questions],
        group=group,
        seed=secrets.token_hex(16),
        made_at=time.time(),
        **_copy_of(stored) if stored else {},
    )


def open_test(db: Session, test: ClosedTest) -> None:
    if test.is_released:
        raise conflict(Message("tests.is_released"))
    test.opened_at, test.closed_at = test.opened_at or time.time(), None
    tell_examinees(db, test)


def close_test(db: Session, test: ClosedTest) -> None:
    """Extra time runs from now."""
    if not test.opened_at:
        raise conflict(Message("tests.not_opened"))
    test.closed_at = test.closed_at or time.time()
    mark_again_where(db, is_work_on(test), StoredWork.due_at > time.time())  # drafts wait no more
    tell_examinees(db, test)


def release_test(db: Session, test: ClosedTest) -> None:
    if not test.closed_at:
        raise conflict(Message("tests.close_first"))
    examinees = examinees_of(db, test)
    if working := [quoted(each.pupil.name) for each in examinees if each.is_open]:
        raise conflict(Message("tests.still_working", names=working))
    if any(each.takes_work for each in examinees):
        raise conflict(Message("tests.still_arriving"))
    if late := [quoted(each.pupil.name) for each in examinees if each.desk.late_at]:
        raise conflict(Message("tests.late_work_waits", names=late))
    test.is_released = True
    tell_examinees(db, test)


def resit(db: Session, test: ClosedTest, pupil_ids: Iterable[str]) -> ClosedTest:
    """With new papers. Pupils join a resit that has not yet been opened, if there is one."""
    waiting = sql.select(ClosedTest).filter_by(resit_of=test.id, opened_at=None)
    if not (again := db.scalar(waiting)):
        same = ("class_id", "course", "names", "course_id", "edition", "content")
        again = ClosedTest(
            **{column: getattr(test, column) for column in same},
            title=say("tests.resit_title", title=test.title)[: limits.TITLE_LETTERS],
            resit_of=test.id,
            seed=secrets.token_hex(16),
            made_at=time.time(),
        )
        db.add(again)
        db.flush()
    wanted = set(pupil_ids)
    for _, pupil, desk in examinees_of(db, test):
        if not wanted or pupil.id in wanted:
            db.merge(
                TestDesk(test_id=again.id, pupil_id=pupil.id, extra_minutes=desk.extra_minutes)
            )
    return again


def delete_test(db: Session, test: ClosedTest) -> None:
    tell_examinees(db, test)
    db.execute(sql.delete(StoredWork).where(is_work_on(test)))
    db.delete(test)


def follow_correction(db: Session, course: StoredCourse) -> None:
    """A test keeps its own copy, so it loses no question and no mark that has been given back."""
    query = sql.select(ClosedTest).filter_by(course_id=course.id, is_released=False)
    if (tests := db.scalars(query).all()) and (subject := own_subject(db, course)):
        usable = {task.name for task in subject.tasks if task.exercise.has_own_view}
        for test in (each for each in tests if usable.issuperset(each.names)):
            for column, value in _copy_of(course).items():
                setattr(test, column, value)
            tell_examinees(db, test)
            mark_again_where(db, is_work_on(test))


def tell_examinees(db: Session, test: ClosedTest) -> None:
    moved = sql.select(PupilAccount.class_id).join(TestDesk).where(TestDesk.test_id == test.id)
    tell_pupils(db, {test.class_id, *db.scalars(moved)})


def is_work_on(test: ClosedTest) -> sql.ColumnElement[bool]:
    return StoredWork.key.in_([f"{test.paper_name}/{name}" for name in test.names])


def _copy_of(course: StoredCourse) -> dict[str, object]:
    return {"course_id": course.id, "edition": course.edition, "content": course.published}
