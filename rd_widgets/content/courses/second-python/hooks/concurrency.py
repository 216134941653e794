"""Lesson 8: two programs at once. Races and deadlock."""

from dataclasses import replace
from random import Random

from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.plans.river_builders import blue, line_river
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.position import Position

_WINNERS = {
    (True, True): "always",
    (True, False): "red",
    (False, True): "blue",
    (False, False): "never",
}
_NEEDS = {"Red": ("A", "B", "C"), "Blue": ("D", "E", "F")}


def either_starter(seed: int) -> Puzzle:
    random = Random(seed)
    gaps = [random.randint(48, 68) for _ in range(3)]
    rivals = blue("B-east", "move A-B")
    puzzle = line_river(
        "The middle plank", gaps, "move move2 jump", wood=range(3), at="west-A", rivals=rivals
    )
    return replace(puzzle, first=("red", "blue")[seed % 2])


def deadlock_objection(position: Position) -> str:
    for colour, islands in _NEEDS.items():
        if all(island in position.stones for island in islands):
            return f"{colour} got all three of its stones, so {colour} is not stuck."
    return "There is still a stone in the supply, so nobody is stuck." if position.supply else ""


def who_wins(prediction: Prediction) -> str:
    red_starts, blue_starts = prediction.attempts
    return _WINNERS[red_starts.passed, blue_starts.passed]
