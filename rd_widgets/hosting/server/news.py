"""The server's side of an exchange with a pupil."""

import hashlib
import math
import time
from collections.abc import Iterator
from dataclasses import replace
from http import HTTPStatus

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.text import Message
from rd_widgets.common.text.packing import packed_wording
from rd_widgets.hosting.exchange import (
    PAPER_PREFIX,
    Feedback,
    News,
    PaperTotal,
    Receipt,
    Sending,
    SetWork,
    SignedIn,
)
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.access import found
from rd_widgets.hosting.server.assignments import SetTasks, set_to_class
from rd_widgets.hosting.server.closed_tests.own_papers import paper_of
from rd_widgets.hosting.server.closed_tests.results import marked_papers
from rd_widgets.hosting.server.closed_tests.sitting import (
    Examinee,
    is_in_a_test,
    tests_of,
    without_late_work,
)
from rd_widgets.hosting.server.contests.running import contests_in_view
from rd_widgets.hosting.server.data.tables import Lane, PupilAccount, SchoolClass, StoredWork
from rd_widgets.hosting.server.playing.rooms import listed_table, tables_in
from rd_widgets.hosting.server.projector.questions import question_for, take_vote
from rd_widgets.hosting.server.refusals import HttpRefusalError
from rd_widgets.hosting.server.rosters import locked_pupil
from rd_widgets.hosting.server.school import School
from rd_widgets.hosting.server.sent_courses import sent_edition
from rd_widgets.hosting.server.work import add_work, progress_of, rows_of
from rd_widgets.learning.work.formats import read_progress, to_json
from rd_widgets.learning.work.record import Progress, is_scratch
from rd_widgets.teaching.marking.stored_marks import read_mark

SEEN_SECONDS = 45  # how old `seen_at` may get. Writing it at every poll would be most of the load.


def exchange(school: School, pupil: PupilAccount, sending: Sending) -> Receipt:
    """Raises `RiverError`, and then nothing that was sent is kept."""
    if sending.work or sending.vote or sending.at is not None or sending.hand is not None:
        progress = read_progress(sending.work) if sending.work else Progress()
        with school.database.writing() as db:
            _take_in(db, pupil := locked_pupil(db, pupil.id), sending, progress)
    elif pupil.seen_at < time.time() - SEEN_SECONDS:
        _note_seen(school, pupil)
    if sending.since == pupil.revision:
        return Receipt(pupil.revision, pupil.class_revision)
    with school.database.reading() as db:
        news = _news_of_work(db, pupil, sending.since)
        if news.is_whole or sending.class_since != pupil.class_revision:
            news = _with_news_of_class(db, pupil, news)
    # Nothing happens when extra time ends, so until then the pupil is kept one step behind.
    is_ending = any(each.minutes_left is not None for each in news.set_work)
    return Receipt(pupil.revision - is_ending, pupil.class_revision - is_ending, news)


def who_is(db: Session, pupil: PupilAccount) -> SignedIn:
    own = found(db.get(SchoolClass, pupil.class_id))
    return SignedIn(pupil.id, pupil.name, own.id, own.title, language=own.language)


def work_in_view(db: Session, pupil: PupilAccount) -> list[SetTasks]:
    """What a pupil is set. There is nothing while they sit a test."""
    if is_in_a_test(db, pupil):
        return []
    return [each for each in set_to_class(db, pupil.class_id) if each.is_for(pupil)]


def names_set(set_tasks: list[SetTasks], course: str) -> set[str]:
    theirs = (each for each in set_tasks if each.subject.name == course)
    return {task.name for each in theirs for task in each.tasks}


def count_sending(pupil: PupilAccount) -> None:
    """Raises `HttpRefusalError` if they come too fast."""
    minute = int(time.time() // 60)
    pupil.minute, pupil.sendings = minute, 1 + (pupil.sendings if pupil.minute == minute else 0)
    if pupil.sendings > limits.SENDINGS_A_MINUTE:
        raise HttpRefusalError(HTTPStatus.TOO_MANY_REQUESTS, Message("server.too_fast"))


def _take_in(db: Session, pupil: PupilAccount, sending: Sending, progress: Progress) -> None:
    count_sending(pupil)
    pupil.seen_at = now = time.time()
    gained = add_work(db, pupil, without_late_work(db, pupil, progress))
    latest = max(gained, key=lambda key: progress.work[key].last_number, default=None)
    if (key := latest if sending.at is None else sending.at) is not None and not is_scratch(key):
        pupil.open_key, pupil.active_at = key.replace("\0", "")[: limits.KEY_LETTERS], now
    if sending.hand is not None and sending.hand != bool(pupil.hand_raised_at):
        pupil.hand_raised_at, pupil.revision = now if sending.hand else None, pupil.revision + 1
    if sending.vote:
        take_vote(db, pupil, sending.vote)


def _note_seen(school: School, pupil: PupilAccount) -> None:
    with school.database.writing() as db:
        db.execute(sql.update(PupilAccount).filter_by(id=pupil.id).values(seen_at=time.time()))


def _news_of_work(db: Session, pupil: PupilAccount, since: int) -> News:
    is_whole = not 0 < since < pupil.revision  # it is ahead if a backup has been put back
    rows = db.scalars(rows_of(pupil).where(StoredWork.revision > (0 if is_whole else since))).all()
    is_coming = StoredWork.due_at.is_not(None) & (StoredWork.lane == Lane.LIVE)
    is_marking = db.scalar(sql.exists().where(StoredWork.pupil_id == pupil.id, is_coming).select())
    return News(
        who_is(db, pupil),
        is_whole,
        to_json(progress_of(pupil, rows)),
        {row.key: _feedback(row) for row in rows if not row.key.startswith(PAPER_PREFIX)},
        bool(is_marking),
        is_only_work=True,
    )


def _with_news_of_class(db: Session, pupil: PupilAccount, news: News) -> News:
    set_tasks, tests = work_in_view(db, pupil), tests_of(db, pupil)
    papers = [_paper(db, each) for each in tests if each.is_open]
    tables = () if papers else tables_in(db, pupil.class_id)
    return replace(
        news,
        is_only_work=False,
        set_work=(*papers, *(_set_work(each, set_tasks) for each in set_tasks)),
        comment=pupil.comment,
        hand=bool(pupil.hand_raised_at),
        totals=() if papers else tuple(_totals(db, tests)),
        tables=tuple(listed_table(each, pupil.id) for each in tables),
        contests=tuple(contests_in_view(db, pupil.class_id, set_tasks)),
        question=question_for(db, pupil),
    )


def _feedback(row: StoredWork) -> Feedback:
    is_changed, run = row.score is not None, read_mark(row.run_mark)
    passed = bool(row.score) if is_changed else read_mark(row.mark).passed
    verdict = run.pupils_reason
    return Feedback(
        passed, is_changed, run.answer, run.passed, verdict, row.comment, packed_wording(verdict)
    )


def _set_work(each: SetTasks, all_set: list[SetTasks]) -> SetWork:
    assignment, subject, tasks = each
    if edition := sent_edition(subject):  # they get only what they are set
        names = sorted(names_set(all_set, subject.name))
        edition = hashlib.sha256(f"{edition} {names}".encode()).hexdigest()[:16]
    title = each.title
    return SetWork(
        assignment.id,
        title,
        subject.name,
        tuple(task.name for task in tasks),
        tuple(task.title for task in tasks),
        tuple(task.key for task in tasks),
        assignment.due.isoformat() if assignment.due else "",
        edition,
        title_wording="" if assignment.title else packed_wording(title),
    )


def _paper(db: Session, examinee: Examinee) -> SetWork:
    paper, left = paper_of(db, examinee), examinee.seconds_left
    return SetWork(
        examinee.test.id,
        examinee.test.title,
        paper.name,
        tuple(task.name for task in paper.tasks),
        tuple(task.title for task in paper.tasks),
        tuple(task.key for task in paper.tasks),
        edition=paper.edition,
        minutes_left=None if left is None else math.ceil(left / 60),
    )


def _totals(db: Session, tests: list[Examinee]) -> Iterator[PaperTotal]:
    for each in tests:
        if each.test.is_released and (paper := marked_papers(db, each.test, [each])[0]).has_sat:
            yield PaperTotal(each.test.id, each.test.title, paper.total, len(paper.questions))
