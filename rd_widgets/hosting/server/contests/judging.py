"""A marker's work on contests. It finds what has not been tried, so no crash can lose any.

Code runs outside any transaction, and for only a short turn, so that marking is not held up.
"""

import time
from collections.abc import Iterator
from functools import partial

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.execution.guard import noting_variables
from rd_widgets.hosting.server.contests.bot_games import unplayed_games
from rd_widgets.hosting.server.contests.running import (
    Contested,
    SaveResult,
    entries_of,
    exercise_of,
    rivers_of,
)
from rd_widgets.hosting.server.contests.sinking import SECONDS_OF_WORK, untried_rivers
from rd_widgets.hosting.server.data.contests import (
    BotGame,
    ClassContest,
    ContestEntry,
    ContestRiver,
    Sinking,
)
from rd_widgets.hosting.server.data.database import Database
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.teaching.marking.typed_answers import mark_script, place_for

_TURN, _CLAIM = 1, 120  # seconds


def judge_next(database: Database) -> bool:
    """Gives a turn to the contest that has waited longest. Says whether there was one."""
    if not (claimed := _claim(database)):
        return False
    results, end = [], time.monotonic() + _TURN
    for save in _results(database, claimed):
        results.append(save)
        if time.monotonic() > end:
            break
    with database.writing() as db:
        contest = db.get(ClassContest, claimed.id, with_for_update=True)
        if contest and contest.claimed_until == claimed.claimed_until:
            for save in results:
                save(db)
            is_done = not results and contest.revision == claimed.revision
            contest.due_at, contest.claimed_until = None if is_done else time.time(), 0
            contest.revision += 1
    return True


def _claim(database: Database) -> ClassContest | None:
    now = time.time()
    is_waiting = (ClassContest.due_at > 0) & (ClassContest.claimed_until <= now)
    query = sql.select(ClassContest).where(is_waiting).order_by(ClassContest.due_at).limit(1)
    with database.reading() as db:  # an idle marker must not keep writers waiting
        if not db.scalar(query):
            return None
    with database.writing() as db:
        if contest := db.scalar(query.with_for_update(skip_locked=True)):
            contest.claimed_until = now + _CLAIM
    return contest


def _results(database: Database, contest: ClassContest) -> Iterator[SaveResult]:
    with database.reading() as db:
        chosen, entries = exercise_of(db, contest), entries_of(db, contest)
        rivers = rivers_of(db, contest)
        pairs = sql.select(BotGame.first_id, BotGame.second_id).filter_by(contest_id=contest.id)
        played = {(first, second) for first, second in db.execute(pairs)}
    if not chosen:
        return
    if chosen.basis != contest.basis and not contest.is_over:
        yield partial(_start_afresh, contest, chosen)
    elif offers := [each for each in entries if each.offered]:
        yield from (_marked(chosen, each) for each in offers)
    elif isinstance(chosen.exercise, Mission):
        with place_for(chosen.course, SECONDS_OF_WORK, progress=False), noting_variables(False):
            yield from untried_rivers(chosen.exercise, entries, rivers)
    else:
        yield from unplayed_games(chosen.exercise, entries, played)


def _marked(chosen: Contested, offer: ContestEntry) -> SaveResult:
    mark = mark_script(chosen.course, chosen.exercise.name, offer.offered)

    def save(db: Session) -> None:
        entry = db.get(ContestEntry, (offer.contest_id, offer.pupil_id))
        if not entry or entry.offered != offer.offered:
            return
        entry.offered = ""
        if not mark.passed:
            entry.refusal = mark.pupils_reason
            return
        entry.text, entry.outcomes, entry.forfeit = offer.offered, {}, ""
        is_theirs = (BotGame.first_id == entry.pupil_id) | (BotGame.second_id == entry.pupil_id)
        db.execute(sql.delete(BotGame).filter_by(contest_id=entry.contest_id).where(is_theirs))

    return save


def _start_afresh(contest: ClassContest, chosen: Contested, db: Session) -> None:
    """The exercise has been corrected. Every program and river is tried again."""
    own = {"contest_id": contest.id}
    for entry in db.scalars(sql.select(ContestEntry).filter_by(**own)):
        entry.offered, entry.text, entry.outcomes = entry.offered or entry.text, "", {}
    rivers = sql.select(ContestRiver.id).filter_by(**own)
    db.execute(sql.delete(Sinking).where(Sinking.river_id.in_(rivers)))
    db.execute(sql.update(ContestRiver).filter_by(**own).values(counts=None))
    corrected = {"basis": chosen.basis, "title": chosen.exercise.title}
    db.execute(sql.update(ClassContest).filter_by(id=contest.id).values(corrected))
