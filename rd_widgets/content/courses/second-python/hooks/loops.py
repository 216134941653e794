"""Lesson 4: a loop writes the rounds, however wide the river is."""

from random import Random
from typing import Any

from rd_widgets.learning.plans.river_builders import gap_for, line_river
from rd_widgets.puzzles.model import Puzzle

_LONGEST_SHARED_GAP = 78  # either of planks 5 and 6 reaches


def _gaps(seed: int, fewest: int) -> list[int]:
    random = Random(seed)
    return [random.randint(48, _LONGEST_SHARED_GAP) for _ in range(fewest + (seed + 1) % 5)]


def finished_bridge(seed: int) -> Puzzle:
    gaps = _gaps(seed, 2)
    return line_river("Long walk", gaps, "move", wood=range(len(gaps)), rounds=len(gaps) + 1)


def widening_gaps(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = range(1, 3 + (seed + 1) % 5)
    gaps = [gap_for(number, random) for number in numbers]
    return line_river("Wider and wider", gaps, "plank move", reserve=numbers, rounds=len(gaps) + 1)


def bridge_to_take_up(seed: int) -> Puzzle:
    gaps = _gaps(seed, 3)
    return line_river(
        "Tidy up", gaps, "move remove", wood=range(len(gaps)), at="west-A", rounds=len(gaps)
    )


def _some_gaps(random: Random) -> list[int]:
    return [random.randint(30, 90) for _ in range(random.randint(2, 6))]


def two_planks(seed: int, hand: str = "plank move remove", **keys: Any) -> Puzzle:
    gaps = _gaps(seed, 3)
    return line_river(
        "Two planks", gaps, hand, reserve=[6], planks=["red 5 west-A"], at="west-A",
        rounds=len(gaps), **keys,
    )  # fmt: skip


def no_stones(seed: int) -> Puzzle:
    return two_planks(seed, "stone plank move remove", stones=["A"])


def gaps_case(random: Random) -> tuple[list[int]]:
    return (_some_gaps(random),)


def steps_case(random: Random) -> tuple[int]:
    return (random.randint(4, 11),)


def gaps_and_length_case(random: Random) -> tuple[list[int], int]:
    return _some_gaps(random), random.choice([60, 70, 80])
