"""Marking what is in the queue, as `grade` would.

Every answer is first given a moment. One that needs longer is begun again in the slow lane, which
has a marker of its own. So a loop that never ends keeps no other answer waiting.
"""

import hashlib
import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import sqlalchemy as sql

from rd_widgets.hosting.exchange import PAPER_PREFIX
from rd_widgets.hosting.server import marking_queue
from rd_widgets.hosting.server.closed_tests.own_papers import task_for
from rd_widgets.hosting.server.data.database import Database, cause_of
from rd_widgets.hosting.server.data.tables import Lane, PupilAccount, StoredWork
from rd_widgets.hosting.server.known_passes import mark_unless_known
from rd_widgets.hosting.server.subjects import BUNDLED_SUBJECTS, Subject, bundled_subject
from rd_widgets.hosting.server.work import work_in
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.teaching.authoring.papers import work_that_counts
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.marker import Marker
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.stored_marks import mark_json, read_mark
from rd_widgets.teaching.marking.tasks import Task
from rd_widgets.teaching.marking.typed_answers import (
    TIME_LIMIT,
    place_for,
)

QUICK_LANES, SLOW_LANES = (Lane.LIVE, Lane.BULK), (Lane.SLOW,)

_MOMENT = 0.25  # seconds of work
_QUICK_CLAIM, _SLOW_CLAIM = 10, 120  # seconds
_IDLE = 0.1  # seconds between looks at an empty queue

_log = logging.getLogger(__name__)


def keep_marking(
    database: Database, lanes: Sequence[Lane], stop: threading.Event, spare_job: Callable[[], bool]
) -> None:
    """What is cut short stays in the queue. `spare_job` is short, and says if it did anything."""
    while not stop.is_set():
        try:
            if not (_mark_next(database, lanes) or spare_job()):
                stop.wait(_IDLE)
        except sql.exc.DBAPIError as error:
            _log.error("Marking must wait for the database: %s", cause_of(error))
            stop.wait(_QUICK_CLAIM)
        except Exception:  # its claim keeps that row out of the way, and the rest goes on
            _log.exception("An answer could not be marked.")
            stop.wait(_IDLE)


def _mark_next(database: Database, lanes: Sequence[Lane]) -> bool:
    """Says whether there was anything to mark."""
    is_slow = Lane.SLOW in lanes
    row = marking_queue.claim(database, lanes, _SLOW_CLAIM if is_slow else _QUICK_CLAIM)
    if row is None:
        return False
    with database.reading() as db:
        pupil = db.get(PupilAccount, row.pupil_id)
        found = pupil and task_for(db, pupil, row.key)
    try:
        columns = _marks_of(row, *found, is_slow=is_slow) if found else {}
    except _TooSlowError:
        _save(database, row, {"lane": Lane.SLOW}, is_done=False)
    else:
        _save(database, row, columns, is_done=True)
    return True


def queue_changed_exercises(database: Database) -> None:
    """Those that a new release has corrected."""
    subjects = map(bundled_subject, BUNDLED_SUBJECTS)
    now = {task.key: task.exercise.version for each in subjects for task in each.tasks}
    with database.reading() as db:
        marked = db.execute(sql.select(StoredWork.key, StoredWork.version).distinct()).all()
    if changed := {key for key, version in marked if version and now.get(key, version) != version}:
        with database.writing() as db:
            marking_queue.mark_again_where(db, StoredWork.key.in_(changed))


class _TooSlowError(Exception):
    """An answer has used up its moment, so its mark might not be the true one."""


class _RememberingMarker(Marker):
    """Work grows by an attempt at a time, so most of its texts have been marked before."""

    def __init__(
        self, subject: Subject, work: Work, known: Mapping[str, str], *, is_slow: bool
    ) -> None:
        super().__init__(subject.course, [HandIn(PurePosixPath(), Progress.of(work))], TIME_LIMIT)
        self._subject, self._known, self._is_slow = subject, known, is_slow
        self.text_marks: dict[str, str] = {}

    def mark_script(self, task: Task, script: str) -> Mark:
        subject = self._subject
        edition = subject.edition or task.exercise.version
        digest = hashlib.sha256(f"{edition} {script}".encode()).hexdigest()[:20]
        run = partial(self._mark_in_lane, task, script)
        self.text_marks[digest] = self._known.get(digest) or mark_json(
            mark_unless_known(task.exercise, script, run)
        )
        return read_mark(self.text_marks[digest])

    def _mark_in_lane(self, task: Task, script: str) -> Mark:
        if self._is_slow:
            return super().mark_script(task, script)
        mark, used = self.run(task.name, script, _MOMENT / task.exercise.time_factor)
        if used > _MOMENT * 0.9:
            raise _TooSlowError
        return mark


def _marks_of(row: StoredWork, subject: Subject, task: Task, *, is_slow: bool) -> dict[str, Any]:
    work = work_in(row)
    if row.key.startswith(PAPER_PREFIX):
        work = work_that_counts(task.exercise, work)
    runs = [each for each in work.attempts if not each.is_draft]
    whole = _RememberingMarker(subject, work, row.text_marks, is_slow=is_slow)
    with place_for(subject.course, TIME_LIMIT, progress=False):  # a prediction runs its code
        mark = whole.mark(task)
        known = row.text_marks | whole.text_marks
        only_run = replace(work, attempts=tuple(runs[-1:]), puzzle=None)
        last = _RememberingMarker(subject, only_run, known, is_slow=is_slow)
        run_mark = last.mark(task) if runs and task.is_run else mark
    return {
        "version": task.exercise.version,
        "mark": mark_json(mark),
        "run_mark": mark_json(run_mark._replace(help=work.help, runs=work.runs)) if runs else "",
        "notes": list(map(str, whole.notes)),
        "text_marks": whole.text_marks | last.text_marks,
        "passed_at": row.passed_at or (row.arrived_at or time.time() if mark.passed else None),
    }


def _save(
    database: Database, claimed: StoredWork, columns: dict[str, Any], *, is_done: bool
) -> None:
    with database.writing() as db:
        pupil = db.get(PupilAccount, claimed.pupil_id, with_for_update=True)
        row = db.get(StoredWork, (claimed.pupil_id, claimed.key), with_for_update=True)
        if not (pupil and row and row.claimed_until == claimed.claimed_until):
            return  # the pupil was deleted, or another marker has taken over
        row.claimed_until = 0
        is_current = row.requests == claimed.requests
        if is_done or is_current:
            for column, value in columns.items():
                setattr(row, column, value)
        if is_current and is_done:
            row.due_at = None
        row.revision = pupil.note_work_changed()
        pupil.revision += row.key.startswith(PAPER_PREFIX)  # a test's total is news of the class
