"""Lesson 8: two programs at once. Races and deadlock."""

from dataclasses import replace
from random import Random

from rd_widgets.learning.courses.crossings import Challenge, TypedPlan
from rd_widgets.learning.courses.predictions import Prediction
from rd_widgets.learning.plans.attempts import Attempt
from rd_widgets.learning.plans.river_builders import blue, line_river, river
from rd_widgets.learning.plans.trials import whoever_starts
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.position import Position

TITLE = "Concurrency"

_WINNERS = {
    (True, True): "always",
    (True, False): "red",
    (False, True): "blue",
    (False, False): "never",
}
_NEEDS = {"Red": ("A", "B", "C"), "Blue": ("D", "E", "F")}
_NO_RACE = "It works whoever starts."


def _middle_plank(hand: str, gaps: tuple[int, ...] = (52, 60, 54)) -> Puzzle:
    rivals = blue("B-east", "move A-B")
    return line_river("The middle plank", gaps, hand, wood=range(3), at="west-A", rivals=rivals)


def _either_starter(seed: int) -> Puzzle:
    random = Random(seed)
    puzzle = _middle_plank("move move2 jump", tuple(random.randint(48, 68) for _ in range(3)))
    return replace(puzzle, first=("red", "blue")[seed % 2])


def _last_stone(hand: str, script: str) -> Puzzle:
    points = {"west": (20, 50), "A": (76, 36), "B": (133, 46), "east": (194, 40), "C": (214, 104)}
    return river(
        "The last stone", points, hand, reserve=[3, 4], at="west-A", stones=["A"], supply=1,
        planks=["wood 3 west-A"], rivals=blue("east", script),
    )  # fmt: skip


def _two_bridges() -> Puzzle:
    points = {"west": (20, 70), "east": (250, 70)}
    for islands, y in zip(_NEEDS.values(), (24, 118), strict=True):
        points |= {name: (x, y) for name, x in zip(islands, (70, 135, 200), strict=True)}
    return river(
        "Deadlock", points, "stone stone2 move2 plank", reserve=[1], supply=4,
        rivals=blue("east", "stone F; wait; stone2 E D"),
        brief="Red needs stones on A, B and C. Blue needs them on D, E and F. There are four.",
    )  # fmt: skip


def _deadlock_objection(position: Position) -> str:
    for colour, islands in _NEEDS.items():
        if all(island in position.stones for island in islands):
            return f"{colour} got all three of its stones, so {colour} is not stuck."
    return "There is still a stone in the supply, so nobody is stuck." if position.supply else ""


def _who_wins(attempts: tuple[Attempt, ...]) -> str:
    red_starts, blue_starts = attempts
    return _WINNERS[red_starts.passed, blue_starts.passed]


EXERCISES = [
    Prediction(
        "race",
        "Both want the middle",
        puzzle=_middle_plank("move move2"),
        program="move A-B; move2 east",
        trial=whoever_starts,
        question="Red and Blue both step to A-B in slot 1. When does Red reach east?",
        options={
            "always": "Whoever starts",
            "red": "Only if Red starts",
            "blue": "Only if Blue starts",
            "never": "Never",
        },
        read=_who_wins,
        why="Whoever moves first gets the plank. Neither program has changed, and yet the result "
        "has: that is a race condition.",
    ),
    TypedPlan(
        "either_way",
        "Wait your turn",
        puzzle=_middle_plank("stone move move2 jump"),
        trial=whoever_starts,
        praise=_NO_RACE,
    ),
    TypedPlan(
        "last_stone",
        "Cancel Blue's card",
        puzzle=_last_stone("stone plank2 move move2 dragon", "stone C"),
        trial=whoever_starts,
        praise=_NO_RACE,
    ),
    Challenge("look_first", "Ask who starts", make_river=_either_starter, rivers=4),
    TypedPlan(
        "deadlock",
        "Make a deadlock",
        puzzle=_two_bridges(),
        trial=whoever_starts,
        objection=_deadlock_objection,
        praise="Deadlock, whoever starts: each holds stones that the other needs.",
    ),
    TypedPlan(
        "take_it_back",
        "Break the hold",
        is_stretch=True,
        puzzle=replace(_last_stone("stone plank2 move move2 remove", "stone C"), rounds=2),
        trial=whoever_starts,
        praise=_NO_RACE,
    ),
]
