"""The lesson as it is now: where each pupil is, who is stuck, and on what."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.hosting.exchange import PAPER_PREFIX
from rd_widgets.hosting.server.assignments import SetTasks, set_to_class
from rd_widgets.hosting.server.closed_tests.own_papers import task_for
from rd_widgets.hosting.server.data.tables import PupilAccount, StoredWork
from rd_widgets.hosting.server.news import SEEN_SECONDS
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.stored_marks import PASS_BEGINS, read_mark
from rd_widgets.teaching.marking.tasks import Task

FAILURES = 3  # in a row, at an exercise that has not been passed
SILENCE = 5 * 60  # seconds
AWAY_SECONDS = 3 * SEEN_SECONDS  # a hidden tab may ask only once a minute

_LONGEST_CODE = 2000


class Standing(StrEnum):
    """In the order in which the teacher sees them."""

    HAND = auto()
    FAILING = auto()
    SILENT = auto()
    WORKING = auto()
    FINISHED = auto()
    AWAY = auto()


@dataclass(frozen=True)
class LivePupil:
    id: str
    name: str
    standing: Standing
    minutes: int  # for which the hand has been up, or else since they last did anything
    done: int  # of the work that they are at
    count: int
    course: str = ""
    exercise: str = ""
    title: str = ""
    code: str = ""  # the latest, whether or not it was run
    is_prose: bool = False
    is_marking: bool = False
    run: str = ""  # the text of the latest run that has been marked
    passed: bool | None = None
    verdict: str = ""
    line: int = 0
    concept: str = ""
    mistake: str = ""
    runs: int = 0
    effort: str = ""


@dataclass(frozen=True)
class LiveMistake:
    concept: str
    mistakes: dict[str, list[str]]  # the pupils' names, by what went wrong


@dataclass(frozen=True)
class LiveLesson:
    pupils: list[LivePupil]  # those who are stuck come first
    concepts: list[LiveMistake]  # the commonest first
    has_work: bool  # whether any is set


def live_lesson(db: Session, class_id: str) -> LiveLesson:
    is_open = (StoredWork.pupil_id == PupilAccount.id) & (StoredWork.key == PupilAccount.open_key)
    query = sql.select(PupilAccount, StoredWork).outerjoin(StoredWork, is_open)
    query = query.where(PupilAccount.class_id == class_id).order_by(PupilAccount.place)
    found = db.execute(query.options(sql.orm.undefer(StoredWork.content))).all()
    keys = {pupil.open_key: pupil for pupil, _ in found if pupil.open_key}
    tasks = {key: task_for(db, pupil, key) for key, pupil in keys.items()}
    set_tasks = set_to_class(db, class_id)
    scores = _scores(db, [pupil for pupil, _ in found], set_tasks)
    pupils = []
    for pupil, row in found:
        subject, task = tasks.get(pupil.open_key) or (None, None)
        pupils.append(_live(pupil, subject.name if subject else "", task, row, *scores[pupil.id]))
    order = list(Standing)
    pupils.sort(key=lambda each: (order.index(each.standing), -_urgency(each)))
    return LiveLesson(pupils, _by_concept(pupils), bool(set_tasks))


def _scores(
    db: Session, pupils: Sequence[PupilAccount], set_tasks: Sequence[SetTasks]
) -> dict[str, tuple[int, int]]:
    """How many required exercises each has done, and of how many, in the work that they are at."""
    keys, scores = [{task.key for task in each.tasks} for each in set_tasks], {}
    at: dict[int, list[str]] = defaultdict(list)
    for pupil in pupils:
        theirs = [number for number, each in enumerate(set_tasks) if each.is_for(pupil)]
        scores[pupil.id] = 0, 0
        if pupil.open_key.startswith(PAPER_PREFIX):  # the test's own page has its scores
            continue
        for number in [n for n in theirs if pupil.open_key in keys[n]][:1] or theirs[:1]:
            at[number].append(pupil.id)
    for number, ids in at.items():
        tasks = set_tasks[number].required
        # A wrong prediction is done too.
        guesses = [task.key for task in tasks if not task.is_run]
        passes = sql.func.coalesce(StoredWork.score > 0, StoredWork.mark.startswith(PASS_BEGINS))
        is_done = passes | StoredWork.key.in_(guesses)
        query = sql.select(StoredWork.pupil_id, sql.func.count()).group_by(StoredWork.pupil_id)
        is_set = StoredWork.key.in_([task.key for task in tasks])
        done = dict(db.execute(query.where(StoredWork.pupil_id.in_(ids), is_set, is_done)).all())
        scores |= {id: (done.get(id, 0), len(tasks)) for id in ids}
    return scores


def _live(
    pupil: PupilAccount,
    course: str,
    task: Task | None,
    row: StoredWork | None,
    done: int,
    count: int,
) -> LivePupil:
    now = time.time()
    code, latest = _latest(row.content) if row else ("", Mark())
    run = _read_run(row.run_mark if row else "")
    is_failure = bool(task and task.is_run and row and not row.score) and run.passed is False
    if pupil.seen_at < now - AWAY_SECONDS:
        standing = Standing.AWAY
    elif pupil.hand_raised_at:
        standing = Standing.HAND
    elif is_failure and row and not row.mark.startswith(PASS_BEGINS) and latest.runs >= FAILURES:
        standing = Standing.FAILING
    elif count and done == count and not is_failure:
        standing = Standing.FINISHED
    else:
        standing = Standing.SILENT if 0 < pupil.active_at < now - SILENCE else Standing.WORKING
    return LivePupil(
        pupil.id,
        pupil.name,
        standing,
        int(now - (pupil.hand_raised_at or pupil.active_at or now)) // 60,
        done,
        count,
        course,
        exercise=task.name if task else "",
        title=task.title if task else "",
        code=code[:_LONGEST_CODE],
        is_prose=bool(task and task.exercise.kind in ("written", "prediction")),
        is_marking=bool(row and row.due_at and row.due_at <= now),
        run=run.answer[:_LONGEST_CODE],
        passed=run.passed,
        verdict=run.reason,
        line=run.line if run.answer == code else 0,
        concept=str(run.cause.concept.label) if is_failure and run.cause else "",
        mistake=run.mistake if is_failure else "",
        runs=latest.runs,
        effort=latest.effort,
    )


# Most pupils have done nothing since the teacher's page last asked.
_read_run = lru_cache(maxsize=1024)(read_mark)


@lru_cache(maxsize=1024)
def _latest(content: bytes) -> tuple[str, Mark]:
    """The latest text, and the runs and the help so far."""
    for work in read_progress(content.decode()).work.values():
        text = work.attempts[-1].text if work.attempts else ""
        return text, Mark(help=work.help, runs=work.runs)
    return "", Mark()


def _urgency(pupil: LivePupil) -> int:
    by_standing = {Standing.HAND: pupil.minutes, Standing.SILENT: pupil.minutes}
    return pupil.runs if pupil.standing is Standing.FAILING else by_standing.get(pupil.standing, 0)


def _by_concept(pupils: Sequence[LivePupil]) -> list[LiveMistake]:
    made: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for pupil in pupils:
        if pupil.concept and pupil.standing is not Standing.AWAY:
            made[pupil.concept][pupil.mistake].append(pupil.name)
    found = [LiveMistake(concept, dict(mistakes)) for concept, mistakes in made.items()]
    return sorted(found, key=lambda each: -sum(map(len, each.mistakes.values())))
