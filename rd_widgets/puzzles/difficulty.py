"""How hard a puzzle is, from 1 to 5: by how seldom the tempting ways to play it arrive."""

import tomllib
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import cycle, product
from pathlib import Path
from random import Random

from rd_widgets.puzzles.definition import PuzzleDefinition

HARDEST = 5
MEASURED = Path(__file__).parents[1] / "content" / "difficulty.toml"  # of the bundled puzzles

_MOST_TRIES_A_WIN = (4, 20, 120, 700)  # at each level below the hardest
_WINS_WANTED = 5
_WHIMS = (0, 0.05, 0.1, 0.2)

_measured_here: dict[str, int] = {}


def difficulty(puzzle: PuzzleDefinition) -> int:
    """The level. Unless it is known already, this takes up to a second or two."""
    if (level := known_difficulty(puzzle)) is None:
        remember(puzzle, level := measure(puzzle))
    return level


def known_difficulty(puzzle: PuzzleDefinition) -> int | None:
    """The level, if it takes no time to say."""
    return _of_bundled().get(puzzle.fingerprint) or _measured_here.get(puzzle.fingerprint)


def measure(
    puzzle: PuzzleDefinition, at_most: int = HARDEST, check: Callable[[], object] = bool
) -> int:
    """The level, by seeded tries. It stops once that must be above `at_most`, or `check` raises."""
    from rd_widgets.graphs import cheapest_way
    from rd_widgets.puzzles.tempted_player import solves

    position, rng, wins = puzzle.position, Random(0), 0
    way = cheapest_way(position, puzzle.you)
    plans = ((), (position.pawns[puzzle.you], *way) if way else ())
    most = _WINS_WANTED * _MOST_TRIES_A_WIN[:at_most][-1]
    for tries, (plan, whims) in enumerate(cycle(product(plans, _WHIMS)), 1):
        check()
        wins += solves(puzzle, rng, whims, plan)
        if wins == _WINS_WANTED or tries > most:
            break
    return 1 + bisect_left(_MOST_TRIES_A_WIN, tries / _WINS_WANTED)


def remember(puzzle: PuzzleDefinition, level: int) -> None:
    """Keep a level that `measure` gave."""
    _measured_here[puzzle.fingerprint] = level


@cache
def _of_bundled() -> dict[str, int]:
    return tomllib.loads(MEASURED.read_text(encoding="utf-8"))
