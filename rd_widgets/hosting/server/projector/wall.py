"""The class's latest runs of one exercise, in groups. It runs nothing: marking has the facts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy.orm import Session, undefer

from rd_widgets.common.text import say
from rd_widgets.hosting.server.data.tables import PupilAccount, StoredWork
from rd_widgets.hosting.server.work import work_in
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.stops import RunStop
from rd_widgets.teaching.marking import records
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.stored_marks import read_mark

_MOST_PROGRAMS = 10  # of a group, that can be replayed
_ORDER = (False, True, None)
_SIGNS: dict[bool | None, str] = {True: "✓", None: "…"}  # each failure has a letter
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


class LatestRun(NamedTuple):
    pupil: PupilAccount
    mark: Mark


class WallGroup(NamedTuple):
    """Pupils whose programs ended at the same place, in the same way."""

    words: str
    stop: RunStop | None  # if they are on the river
    passed: bool | None  # None if there is no run to judge
    runs: Sequence[LatestRun]
    sign: str = ""

    @property
    def programs(self) -> list[str]:
        """The digests of its texts, the commonest first."""
        counts = Counter(digest_of(each.mark.answer) for each in self.runs)
        return sorted(counts, key=lambda each: (-counts[each], each))[:_MOST_PROGRAMS]

    @property
    def is_wrong_here(self) -> bool:
        return bool(self.stop and self.stop.mistake)


def latest_runs(db: Session, class_id: str, key: str) -> list[LatestRun]:
    """One for each pupil. A run that is still being marked is not yet their latest."""
    is_theirs = (StoredWork.pupil_id == PupilAccount.id) & (StoredWork.key == key)
    query = sql.select(PupilAccount, StoredWork.run_mark).outerjoin(StoredWork, is_theirs)
    rows = db.execute(query.where(PupilAccount.class_id == class_id).order_by(PupilAccount.place))
    return [LatestRun(pupil, read_mark(mark)) for pupil, mark in rows]


def rivers_of(exercise: Exercise) -> Sequence[MissionRiver]:
    """Those that pupils see, if it has any to draw."""
    return exercise.rivers if isinstance(exercise, Mission) and exercise.has_board else ()


def failures_on(runs: Sequence[LatestRun], river: int) -> int:
    return sum(bool(stop.mistake) for run in runs for stop in run.mark.stops[river : river + 1])


def groups_of(runs: Sequence[LatestRun], river: int, rivers: int) -> list[WallGroup]:
    """On one of so many `rivers`, which may be none. The commonest failure comes first."""
    members = defaultdict(list)
    for run in runs:
        members[*_outcome(run.mark, river, rivers), run.mark.passed].append(run)
    groups = [WallGroup(*outcome, theirs) for outcome, theirs in members.items()]
    groups.sort(key=lambda each: (_ORDER.index(each.passed), -len(each.runs), each.words))
    return [
        each._replace(sign=_SIGNS.get(each.passed, _LETTERS[at])) for at, each in enumerate(groups)
    ]


def digest_of(text: str) -> str:
    """It stands for a program in a link, and tells nothing of whose that is."""
    return records.digest(text, 12)


def program_with(db: Session, class_id: str, key: str, digest: str) -> str | None:
    """Earlier runs count too, since the pupil may mend it while the class looks at it."""
    query = sql.select(StoredWork).filter_by(key=key).options(undefer(StoredWork.content))
    for row in db.scalars(query.join(PupilAccount).filter_by(class_id=class_id)):
        runs = (each.text for each in work_in(row).attempts if not each.is_draft)
        for text in (read_mark(row.run_mark).answer, *runs):
            if digest_of(text) == digest:
                return text
    return None


def _outcome(mark: Mark, river: int, rivers: int) -> tuple[str, RunStop | None]:
    stops = mark.stops[:rivers]
    stop = stops[river] if river < len(stops) else None
    if mark.passed is None:
        return say("projector.not_run"), None
    if mark.passed:
        return say("projector.passed"), stop
    if stop is None:  # marking gives up after an endless loop
        return mark.mistake, None
    if stop.mistake:
        return stop.mistake, stop
    if other := next((number for number, each in enumerate(stops, 1) if each.mistake), None):
        return say("projector.wrong_on_river", number=other), stop
    return say("projector.wrong_on_hidden_river"), stop
