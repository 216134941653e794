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

from rd_widgets.common.text import say
from rd_widgets.puzzles.days import level_of, name_of
from rd_widgets.puzzles.difficulty import remember
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.solver.generating import PuzzleOrder, draft, par_if_fit
from rd_widgets.puzzles.solver.limits import Limit

LISTED = Path(__file__).parents[2] / "content" / "daily.toml"

_ROUNDS = (2, 2, 3, 2, 3, 3, 3)  # from Monday. A change here or to the drafts changes every day.


@lru_cache(maxsize=16)
def daily_puzzle(day: datetime.date) -> Puzzle:
    """It is the same on every computer."""
    number, par = _listed().get(day.isoformat()) or find_draft(day)
    puzzle = _draft_of(day, number)
    assert puzzle
    remember(puzzle, level_of(day))
    title = say("daily.title", day=day.isoformat())
    return replace(puzzle, title=title, name=name_of(day), par=par)


def find_draft(day: datetime.date) -> tuple[int, int]:
    """The number of the day's draft, and its par."""
    order = _order(day)
    drafts = ((number, _draft_of(day, number)) for number in count())
    pars = ((number, par_if_fit(puzzle, order, Limit())) for number, puzzle in drafts if puzzle)
    return next((number, par) for number, par in pars if par)


def _draft_of(day: datetime.date, number: int) -> Puzzle | None:
    return draft(Random(f"daily {day.isoformat()} {number}"), _order(day))


def _order(day: datetime.date) -> PuzzleOrder:
    level = level_of(day)
    return PuzzleOrder(_ROUNDS[day.weekday()], "mixed" if level > 1 else "planks", None, level)


@cache
def _listed() -> dict[str, tuple[int, int]]:
    return tomllib.loads(LISTED.read_text(encoding="utf-8"))
