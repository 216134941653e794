"""What teachers and pupils do to a contest. None of it runs any code: see `judging.py`."""

import hashlib
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.execution.code_errors import too_long
from rd_widgets.hosting.contest_exchange import ContestKind, ListedContest
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.access import found
from rd_widgets.hosting.server.assignments import SetTasks
from rd_widgets.hosting.server.data.contests import ClassContest, ContestEntry, ContestRiver
from rd_widgets.hosting.server.data.tables import PupilAccount
from rd_widgets.hosting.server.refusals import conflict
from rd_widgets.hosting.server.rosters import tell_pupils
from rd_widgets.hosting.server.subjects import subject_named
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.bot import Contest
from rd_widgets.learning.exercises.kinds.mission import Mission

SaveResult = Callable[[Session], None]  # of something that a marker has tried


class Contested(NamedTuple):
    """An exercise that a contest can be held on."""

    kind: ContestKind
    course: Course
    exercise: Exercise

    @property
    def basis(self) -> str:
        """A new model answer need not make a new version, but it may cross other rivers."""
        exercise = self.exercise
        return hashlib.sha256(f"{exercise.version} {exercise.answer}".encode()).hexdigest()


def contested(course: Course, name: str) -> Contested | None:
    match course.exercises.get(name):
        case Contest() as bot:
            return Contested(ContestKind.BOTS, course, bot)
        case Mission(takes_drawn_rivers=True, is_order=False) as mission if mission.answer:
            return Contested(ContestKind.SINK, course, mission)
    return None


def choices_in(set_tasks: Sequence[SetTasks]) -> list[Contested]:
    names = dict.fromkeys((each.subject, task.name) for each in set_tasks for task in each.tasks)
    return [found for subject, name in names if (found := contested(subject.course, name))]


def exercise_of(db: Session, contest: ClassContest) -> Contested | None:
    """As its teacher has it now, which may be no longer fit for a contest."""
    if not (subject := subject_named(db, contest.class_id, contest.course)):
        return None
    names = {subject.course.first_name(name): name for name in subject.by_name}
    return contested(subject.course, names.get(contest.name, ""))


def contests_of(db: Session, class_id: str) -> Sequence[ClassContest]:
    """The newest first."""
    query = sql.select(ClassContest).filter_by(class_id=class_id)
    return db.scalars(query.order_by(ClassContest.made_at.desc())).all()


def contests_in_view(
    db: Session, class_id: str, set_tasks: Sequence[SetTasks]
) -> list[ListedContest]:
    """A pupil sees those on the work that they see."""
    theirs = {
        (each.subject.name, each.subject.course.first_name(task.name)): task
        for each in set_tasks
        for task in each.tasks
    }
    return [
        ListedContest(row.id, ContestKind(row.kind), row.title, row.course, task.name, row.is_over)
        for row in contests_of(db, class_id)
        if (task := theirs.get((row.course, row.name)))
    ]


def start_contest(
    db: Session, class_id: str, set_tasks: Sequence[SetTasks], course: str, name: str
) -> ClassContest:
    """Raises `RiverError`."""
    same = (c for c in choices_in(set_tasks) if (c.course.id, c.exercise.name) == (course, name))
    if not (chosen := next(same, None)):
        raise RiverError(Message("contest.not_a_choice", name=quoted(name)))
    tell_pupils(db, [class_id])
    others, name = contests_of(db, class_id), chosen.course.first_name(name)
    if any((each.course, each.name, each.is_over) == (course, name, False) for each in others):
        raise conflict(Message("contest.already_open", title=quoted(chosen.exercise.title)))
    if len(others) >= limits.CONTESTS:
        raise conflict(Message("contest.too_many", most=limits.CONTESTS))
    contest = ClassContest(
        class_id=class_id,
        kind=chosen.kind,
        course=course,
        name=name,
        title=chosen.exercise.title,
        basis=chosen.basis,
        made_at=time.time(),
    )
    db.add(contest)
    return contest


def changing(db: Session, id: str) -> ClassContest:
    """Locks it, and has a marker look at it afterwards. Lock any pupils first."""
    contest = found(db.get(ClassContest, id, with_for_update=True, populate_existing=True))
    contest.revision += 1
    contest.due_at = contest.due_at or time.time()
    return contest


def entries_of(db: Session, contest: ClassContest) -> Sequence[ContestEntry]:
    """Less those of pupils who have moved to another class."""
    query = sql.select(ContestEntry).filter_by(contest_id=contest.id).join(PupilAccount)
    in_class = query.where(PupilAccount.class_id == contest.class_id)
    return db.scalars(in_class.order_by(PupilAccount.place)).all()


def rivers_of(db: Session, contest: ClassContest) -> Sequence[ContestRiver]:
    """The oldest first."""
    query = sql.select(ContestRiver).filter_by(contest_id=contest.id)
    return db.scalars(query.order_by(ContestRiver.made_at)).all()


def rivers_left(rivers: Sequence[ContestRiver], pupil_id: str) -> int:
    own = sum(each.pupil_id == pupil_id and each.counts is not False for each in rivers)
    return max(0, limits.RIVERS_EACH - own)


def offer_entry(db: Session, contest: ClassContest, pupil_id: str, text: str) -> None:
    """Raises `RiverError`."""
    _check_open(contest)
    if error := too_long(text):
        raise RiverError(error.reason)
    if not text.strip():
        raise RiverError(Message("contest.empty_entry"))
    if not (entry := db.get(ContestEntry, (contest.id, pupil_id))):
        if len(entries_of(db, contest)) >= limits.CONTEST_ENTRIES:
            raise conflict(Message("contest.full", most=limits.CONTEST_ENTRIES))
        db.add(entry := ContestEntry(contest_id=contest.id, pupil_id=pupil_id))
    entry.offered, entry.refusal = "" if text == entry.text else text, ""


def offer_river(db: Session, contest: ClassContest, pupil_id: str, picture: str) -> None:
    """Only the last of a pupil's rivers that did not count is kept. Raises `RiverError`."""
    _check_open(contest)
    chosen, entry = exercise_of(db, contest), db.get(ContestEntry, (contest.id, pupil_id))
    if not (chosen and isinstance(chosen.exercise, Mission)):
        raise conflict(Message("contest.takes_no_rivers"))
    if not (entry and entry.text):
        raise conflict(Message("contest.enter_first"))
    picture, rivers = chosen.exercise.river_set.drawn(picture).picture, rivers_of(db, contest)
    for same in (each for each in rivers if each.picture == picture and each.counts is not False):
        if same.pupil_id == pupil_id:
            return  # it was sent twice
        raise conflict(Message("contest.drawn_before"))
    if not rivers_left(rivers, pupil_id):
        raise conflict(Message("contest.no_rivers_left"))
    unfair = sql.delete(ContestRiver).filter_by(contest_id=contest.id, counts=False)
    db.execute(unfair.filter_by(pupil_id=pupil_id))
    db.add(
        ContestRiver(contest_id=contest.id, pupil_id=pupil_id, picture=picture, made_at=time.time())
    )


def _check_open(contest: ClassContest) -> None:
    if contest.is_over:
        raise conflict(Message("contest.is_over"))
