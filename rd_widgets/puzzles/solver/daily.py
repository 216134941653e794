"""The puzzle of the day: the first of the day's numbered drafts that is as hard as its weekday.

Finding that draft can take several seconds, so `daily.toml` lists it for the coming days.
"""

import datetime
import tomllib
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from random import Random

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted, say
from rd_widgets.puzzles.difficulty import remember
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.solver.generating import PuzzleOrder, draft, par_if_fit
from rd_widgets.puzzles.solver.limits import Limit

LISTED = Path(__file__).parents[2] / "content" / "daily.toml"

_WEEK = (  # from Monday. Changing it, or the drafts, changes every day's puzzle.
    PuzzleOrder(2, "planks", difficulty=1),
    PuzzleOrder(2, "mixed", difficulty=2),
    PuzzleOrder(3, "mixed", difficulty=2),
    PuzzleOrder(2, "mixed", difficulty=3),
    PuzzleOrder(3, "mixed", difficulty=3),
    PuzzleOrder(3, "mixed", difficulty=4),
    PuzzleOrder(3, "mixed", difficulty=5),
)
_PREFIX = "daily-"


def read_day(written: object) -> datetime.date:
    """A date, or one written like 2027-01-31. None is today, by this computer's clock."""
    if written is None:
        return datetime.date.today()
    if isinstance(written, datetime.date):
        return datetime.date(written.year, written.month, written.day)
    try:
        return datetime.date.fromisoformat(str(written).strip())
    except ValueError:
        raise RiverError(Message("daily.bad_date", date=quoted(written))) from None


def day_of(name: str) -> datetime.date | None:
    """The day of the daily puzzle that has this name, if it is one."""
    try:
        return read_day(name.removeprefix(_PREFIX)) if name.startswith(_PREFIX) else None
    except RiverError:
        return None


@lru_cache(maxsize=16)
def daily_puzzle(day: datetime.date) -> Puzzle:
    """It is the same on every computer."""
    number, par = _listed().get(day.isoformat()) or find_draft(day)
    puzzle = _draft_of(day, number)
    assert puzzle
    remember(puzzle, level_of(day))
    title = say("daily.title", day=day.isoformat())
    return replace(puzzle, title=title, name=_PREFIX + day.isoformat(), par=par)


def level_of(day: datetime.date) -> int:
    """The difficulty of a day's puzzle."""
    return _WEEK[day.weekday()].difficulty or 1


def find_draft(day: datetime.date) -> tuple[int, int]:
    """The number of the day's draft, and its par."""
    order = _WEEK[day.weekday()]
    drafts = ((number, _draft_of(day, number)) for number in count())
    pars = ((number, par_if_fit(puzzle, order, Limit())) for number, puzzle in drafts if puzzle)
    return next((number, par) for number, par in pars if par)


def _draft_of(day: datetime.date, number: int) -> Puzzle | None:
    return draft(Random(f"daily {day.isoformat()} {number}"), _WEEK[day.weekday()])


@cache
def _listed() -> dict[str, tuple[int, int]]:
    return tomllib.loads(LISTED.read_text(encoding="utf-8"))
