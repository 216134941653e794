"""A pupil's work in the database: a row for each exercise, which only grows."""

import time
from collections.abc import Iterable

import sqlalchemy as sql
from sqlalchemy.orm import Session, undefer

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.data.tables import Lane, PupilAccount, StoredWork
from rd_widgets.hosting.server.marking_queue import request_marking
from rd_widgets.hosting.server.refusals import too_large
from rd_widgets.learning.work.formats import read_progress, to_json
from rd_widgets.learning.work.record import CLASS_ID_PREFIX, Progress, Work, is_scratch
from rd_widgets.teaching.marking.names import agree, tidy

_DRAFT_DELAY = 30  # seconds. A draft is marked too, as by `grade`, but not at every letter.
_MOST_LIVE = 3  # exercises in one sending. More is earlier work, for which nobody is waiting.
_MOST_NAMES = 10
_ALWAYS_NEWEST = 1e11  # as a `named_at`: the roster's name replaces any that was typed


def work_in(row: StoredWork) -> Work:
    return read_progress(row.content.decode()).at(row.key)


def progress_of(pupil: PupilAccount, rows: Iterable[StoredWork]) -> Progress:
    work = {row.key: each for row in rows if (each := work_in(row)) != Work(row.key)}
    ids = frozenset([CLASS_ID_PREFIX + pupil.id])
    return Progress(pupil.name, _ALWAYS_NEWEST + pupil.revision, work, ids)


def rows_of(pupil: PupilAccount) -> sql.Select[StoredWork]:
    """With their content."""
    query = sql.select(StoredWork).filter_by(pupil_id=pupil.id).order_by(StoredWork.key)
    return query.options(undefer(StoredWork.content))


def row_at(db: Session, pupil: PupilAccount, key: str) -> StoredWork:
    """It is made if there is none. The pupil must be locked."""
    return db.get(StoredWork, (pupil.id, key), with_for_update=True) or _new_row(db, pupil, key)


def add_work(
    db: Session, pupil: PupilAccount, progress: Progress, draft_delay: float = _DRAFT_DELAY
) -> list[str]:
    """Merge it in, and have it marked. The pupil must be locked.

    Returns the keys that gained, less those of scratch work.
    """
    _check_keys(progress)
    stored = db.scalars(rows_of(pupil).where(StoredWork.key.in_(progress.work)).with_for_update())
    rows = {row.key: row for row in stored}
    gains = []
    for key, sent in progress.work.items():
        before = work_in(rows[key]) if key in rows else Work(key)
        if (after := before.merge(sent)) != before:
            gains.append((before, after))
    if gains:
        pupil.note_work_changed()
    for before, after in gains:
        row = rows.get(after.key) or _new_row(db, pupil, after.key)
        row.content, row.revision = _content(after), pupil.revision
        if is_scratch(after.key):
            continue
        row.arrived_at = time.time()
        if _apart_from_drafts(before) == _apart_from_drafts(after):
            request_marking(row, Lane.BULK, draft_delay)
        else:
            request_marking(row, Lane.LIVE if len(gains) <= _MOST_LIVE else Lane.BULK)
    if gains:
        _check_total(db, pupil)
        _note_other_names(pupil, progress)
    return [after.key for _, after in gains if not is_scratch(after.key)]


def _new_row(db: Session, pupil: PupilAccount, key: str) -> StoredWork:
    content = _content(Work(key))
    db.add(row := StoredWork(pupil_id=pupil.id, key=key, content=content, revision=pupil.revision))
    return row


def _content(work: Work) -> bytes:
    return to_json(Progress(work={work.key: work})).encode()


def _apart_from_drafts(work: Work) -> object:
    return [each for each in work.attempts if not each.is_draft], work.help, work.runs, work.puzzle


def _check_keys(progress: Progress) -> None:
    if len(progress.work) > limits.EXERCISES:
        raise too_much_work()
    for key in progress.work:
        if len(key) > limits.KEY_LETTERS or "\0" in key:
            raise RiverError(Message("server.bad_key", key=quoted(key)))


def _check_total(db: Session, pupil: PupilAccount) -> None:
    totals = sql.select(sql.func.count(), sql.func.sum(sql.func.length(StoredWork.content)))
    count, size = db.execute(totals.where(StoredWork.pupil_id == pupil.id)).one()
    if count > limits.EXERCISES or size > limits.WORK_BYTES:
        raise too_much_work()


def too_much_work() -> RiverError:
    megabytes, count = limits.WORK_BYTES // limits.MEGABYTE, limits.EXERCISES
    return too_large(Message("server.too_much_work", megabytes=megabytes, count=count))


def _note_other_names(pupil: PupilAccount, progress: Progress) -> None:
    """Work that was brought along may be a classmate's."""
    own = (pupil.name, *pupil.other_names, *pupil.accounts)
    names = {tidy(name) for name in (progress.name, *progress.former_names)} - {""}
    others = {name for name in names if not any(name == o or agree(name, o) for o in own)}
    pupil.names_in_work = [*dict.fromkeys([*pupil.names_in_work, *sorted(others)])][:_MOST_NAMES]
