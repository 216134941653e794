"""Who sits a test, until when, and what becomes of work that comes after the end."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.hosting.exchange import PAPER_PREFIX
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.data.tables import ClosedTest, PupilAccount, StoredWork, TestDesk
from rd_widgets.hosting.server.work import add_work, too_much_work, work_in
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.formats import read_progress, to_json
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.teaching.marking.roster import groups_named

GRACE = 20  # seconds after the end, in which a page hears of it and sends the last keys


class Examinee(NamedTuple):
    """One pupil in one test. Their `desk` is not in the database until it has something to keep."""

    test: ClosedTest
    pupil: PupilAccount
    desk: TestDesk

    @property
    def seconds_left(self) -> float | None:
        """Until the end, or since it if negative. None until the teacher has closed the test."""
        if self.test.closed_at is None:
            return None
        return self.test.closed_at + 60 * self.desk.extra_minutes - time.time()

    @property
    def is_open(self) -> bool:
        left = self.seconds_left
        return (
            bool(self.test.opened_at) and not self.test.is_released and (left is None or left > 0)
        )

    @property
    def takes_work(self) -> bool:
        left = self.seconds_left
        return not self.test.is_released and (left is None or left > -GRACE)


def examinees_of(db: Session, test: ClosedTest) -> list[Examinee]:
    """One who has been moved to another class keeps their place."""
    desks = {
        each.pupil_id: each for each in db.scalars(sql.select(TestDesk).filter_by(test_id=test.id))
    }
    is_near = (PupilAccount.class_id == test.class_id) | PupilAccount.id.in_(desks)
    pupils = db.scalars(sql.select(PupilAccount).where(is_near).order_by(PupilAccount.place))
    return [found for each in pupils if (found := _examinee(test, each, desks.get(each.id)))]


def tests_of(db: Session, pupil: PupilAccount) -> list[Examinee]:
    """The newest first."""
    is_theirs = (TestDesk.test_id == ClosedTest.id) & (TestDesk.pupil_id == pupil.id)
    query = sql.select(ClosedTest, TestDesk).outerjoin(TestDesk, is_theirs)
    query = query.where((ClosedTest.class_id == pupil.class_id) | TestDesk.pupil_id.is_not(None))
    rows = db.execute(query.order_by(ClosedTest.made_at.desc()))
    return [found for test, desk in rows if (found := _examinee(test, pupil, desk))]


def is_in_a_test(db: Session, pupil: PupilAccount) -> bool:
    """Then they get no other work, and no marked paper or slip, which have answers."""
    return any(each.is_open for each in tests_of(db, pupil))


def examinee_for(db: Session, pupil: PupilAccount, course: str) -> Examinee | None:
    """By the name that a test's paper has as a course."""
    if not course.startswith(PAPER_PREFIX):
        return None
    return next((each for each in tests_of(db, pupil) if each.test.paper_name == course), None)


def without_late_work(db: Session, pupil: PupilAccount, progress: Progress) -> Progress:
    """What comes too late is kept aside. Only the teacher knows whether a network had failed."""
    courses = {key.partition("/")[0] for key in progress.work}
    for course in courses:
        if (examinee := examinee_for(db, pupil, course)) and not examinee.takes_work:
            late = {k: each for k, each in progress.work.items() if k.startswith(f"{course}/")}
            _keep_aside(db, examinee, [each for each in late.values() if _gain(db, pupil, each)])
            progress = replace(
                progress, work={k: w for k, w in progress.work.items() if k not in late}
            )
    return progress


def late_attempts(db: Session, examinee: Examinee) -> dict[str, list[Attempt]]:
    """Those that wait for the teacher's decision, by the name of their question."""
    late = _late_work(examinee.desk).work if examinee.desk.late_at else {}
    return {key.partition("/")[2]: _gain(db, examinee.pupil, work) for key, work in late.items()}


def settle_late_work(db: Session, examinee: Examinee, *, counts: bool) -> None:
    """The pupil must be locked."""
    desk = examinee.desk
    if counts and desk.late_work:
        add_work(db, examinee.pupil, _late_work(desk), draft_delay=0)
    desk.late_work = desk.late_at = None


def _examinee(test: ClosedTest, pupil: PupilAccount, desk: TestDesk | None) -> Examinee | None:
    is_in_group = not test.group or groups_named(pupil.group, [test.group])
    if desk is None and (test.resit_of or not is_in_group):
        return None
    return Examinee(
        test, pupil, desk or TestDesk(test_id=test.id, pupil_id=pupil.id, extra_minutes=0)
    )


def _late_work(desk: TestDesk) -> Progress:
    return read_progress(desk.late_work.decode()) if desk.late_work else Progress()


def _gain(db: Session, pupil: PupilAccount, work: Work) -> list[Attempt]:
    row = db.get(StoredWork, (pupil.id, work.key))
    before = work_in(row) if row else Work(work.key)
    return [each for each in before.merge(work).attempts if each not in before.attempts]


def _keep_aside(db: Session, examinee: Examinee, late: Sequence[Work]) -> None:
    if not late:
        return
    db.add(desk := examinee.desk)
    earlier = _late_work(desk)
    desk.late_work, desk.late_at = to_json(earlier.merge(Progress.of(*late))).encode(), time.time()
    if len(desk.late_work) > limits.WORK_BYTES:
        raise too_much_work()
