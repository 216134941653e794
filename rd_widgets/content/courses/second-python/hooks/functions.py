"""Lesson 6: functions of one's own, and tests that catch their bugs."""

from collections.abc import Callable
from random import Random

from rd_widgets.learning.plans.river_builders import gap_for, line_river, line_spans
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length, shortest_plank

# Each broken function is listed by a clue to what is wrong with it.
RIGHT_LENGTH = plank_length
BROKEN_LENGTHS: dict[str, Callable[[int], int]] = {
    "Test a plank, and be sure to call length.": lambda number: 10 * number,
    "It is right for plank 1. Test another plank too.": lambda number: 40 * number,
}
RIGHT_SHORTEST = shortest_plank
BROKEN_SHORTESTS: dict[str, Callable[[int], int | None]] = {
    "Test a second gap, and be sure to call shortest.": lambda gap: 2,
    "Try a gap that is exactly as long as a plank.": lambda gap: shortest_plank(gap + 1),
    "Try a gap that no plank can cross.": lambda gap: shortest_plank(min(gap, 90)),
    "Try a very narrow gap.": lambda gap: shortest_plank(gap) if gap > 30 else 0,
    "Does it know about every plank?": lambda gap: shortest_plank(gap) if gap <= 80 else None,
}


def no_plank_to_spare(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = random.sample(PLANK_NUMBERS, 3 + seed % 3)
    gaps = [gap_for(number, random) for number in numbers]
    return line_river(
        "No plank to spare", gaps, "plank move", reserve=numbers, rounds=len(gaps) + 1
    )


def plank_case(random: Random) -> tuple[int]:
    return (random.choice(PLANK_NUMBERS),)


def plank_and_gap_case(random: Random) -> tuple[int, int]:
    return random.choice(PLANK_NUMBERS), random.randint(20, 100)


def any_gap_case(random: Random) -> tuple[int]:
    return (random.randint(20, 100),)


def crossable_gap_case(random: Random) -> tuple[int]:
    return (random.randint(20, 90),)


def span_and_gap_case(random: Random) -> tuple[str, int]:
    return random.choice(line_spans(6)), random.randint(20, 90)


def gap_and_reserve_case(random: Random) -> tuple[int, list[int]]:
    return random.randint(20, 100), random.sample(PLANK_NUMBERS, 3)
