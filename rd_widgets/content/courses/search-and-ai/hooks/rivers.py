"""Rivers whose states are few enough to search while a learner waits."""

from random import Random

from rd_widgets.learning.plans.river_builders import gap_for, line_river, river
from rd_widgets.puzzles.model import Puzzle


def short_river(seed: int) -> Puzzle:
    """The first is the same for everybody."""
    return _line(seed) if seed else _two_ways()


def _two_ways() -> Puzzle:
    """The bridge is less work but takes more slots, so a guess that is too high misses par."""
    return river(
        "Two ways",
        {"west": (20, 70), "east": (160, 70), "A": (60, 20), "B": (120, 20), "C": (90, 95)},
        "stone plank2 move move2 remove",
        reserve=[5],
        stones=["A", "B"],
        planks=["wood 4 A-west", "red 6 A-B", "wood 4 B-east"],
        rounds=2,
    )


def _line(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = random.sample(range(1, 7), 4)
    bridged = random.randrange(1, 4)
    return line_river(
        "A short river",
        [gap_for(number, random) for number in numbers],
        "stone plank plank2 move move2",
        wood=[bridged],
        reserve=[number for at, number in enumerate(numbers) if at != bridged],
        stones=["A", "B"] if bridged == 1 else ["B", "C"] if bridged == 2 else ["A", "C"],
        rounds=3,
    )
