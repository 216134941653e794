"""Rivers whose states are few enough to search while a learner waits."""

from random import Random

from rd_widgets.learning.plans.river_builders import gap_for, line_river
from rd_widgets.puzzles.model import Puzzle


def short_river(seed: int) -> Puzzle:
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
