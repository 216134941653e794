"""Lesson 4: a loop writes the rounds, however wide the river is."""

from itertools import takewhile
from random import Random
from typing import Any

from rd_widgets.learning.courses.crossings import Challenge
from rd_widgets.learning.courses.functions import FunctionExercise
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.plans.river_builders import gap_for, line_river
from rd_widgets.puzzles.model import Puzzle

TITLE = "Loops"

_LONGEST_SHARED_GAP = 78  # either of planks 5 and 6 reaches


def _gaps(seed: int, fewest: int) -> list[int]:
    random = Random(seed)
    return [random.randint(48, _LONGEST_SHARED_GAP) for _ in range(fewest + (seed + 1) % 5)]


def _finished_bridge(seed: int) -> Puzzle:
    gaps = _gaps(seed, 2)
    return line_river("Long walk", gaps, "move", wood=range(len(gaps)), rounds=len(gaps) + 1)


def _widening_gaps(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = range(1, 3 + (seed + 1) % 5)
    gaps = [gap_for(number, random) for number in numbers]
    return line_river("Wider and wider", gaps, "plank move", reserve=numbers, rounds=len(gaps) + 1)


def _bridge_to_take_up(seed: int) -> Puzzle:
    gaps = _gaps(seed, 3)
    return line_river(
        "Tidy up", gaps, "move remove", wood=range(len(gaps)), at="west-A", rounds=len(gaps)
    )


def _some_gaps(random: Random) -> list[int]:
    return [random.randint(30, 90) for _ in range(random.randint(2, 6))]


def _two_planks(seed: int, hand: str = "plank move remove", **keys: Any) -> Puzzle:
    gaps = _gaps(seed, 3)
    return line_river(
        "Two planks", gaps, hand, reserve=[6], planks=["red 5 west-A"], at="west-A",
        rounds=len(gaps), **keys,
    )  # fmt: skip


def _no_stones(seed: int) -> Puzzle:
    return _two_planks(seed, "stone plank move remove", stones=["A"])


EXERCISES = [
    Prediction(
        "loop_prints",
        "Inside or outside?",
        code='for span in ["A-B", "B-C"]:\n    print(span)\n    print("step")\nprint("done")',
        question="What does this print, in order?",
        options=literal_options(
            "A-B B-C step done",
            "A-B step B-C step done",
            "A-B step done B-C step done",
            "span step span step done",
        ),
        why="Both indented lines run for A-B, and then both run again for B-C. The last line is "
        "not indented, so it runs once, after the loop.",
    ),
    Challenge("long_walk", "A bridge of any length", make_river=_finished_bridge),
    Prediction(
        "running_total",
        "A variable in a loop",
        code="number = 1\nfor gap in [38, 45, 57]:\n    number = number + 1\nprint(number)",
        question="What does this print?",
        options=literal_options("1", "2", "3", "4"),
        why="number starts at 1, and the loop adds 1 for each of the three gaps. A variable keeps "
        "its value from one turn of the loop to the next.",
    ),
    FunctionExercise(
        "add_gaps",
        "Add up the gaps",
        is_support=True,
        model=sum,
        cases=(([40, 50],), ([47, 68, 55],), ([62],), ([],)),
        make_case=lambda random: (_some_gaps(random),),
    ),
    Challenge("wider_and_wider", "Count the planks", make_river=_widening_gaps),
    Challenge("tidy_walk", "Remember the plank behind", make_river=_bridge_to_take_up),
    Prediction(
        "swap_values",
        "Does it swap?",
        code="standing_on = 5\nspare = 6\nstanding_on = spare\nspare = standing_on\n"
        "print(standing_on, spare)",
        question="What does this print?",
        options=literal_options("5 6", "6 5", "5 5", "6 6"),
        why="Line 3 puts 6 in standing_on, and the 5 is lost. So line 4 copies 6 back. To swap "
        "them, change both in one line: standing_on, spare = spare, standing_on",
    ),
    FunctionExercise(
        "take_turns",
        "Two planks take turns",
        is_support=True,
        model=lambda steps: [6 - step % 2 for step in range(steps)],
        cases=((1,), (2,), (3,), (6,)),
        make_case=lambda random: (random.randint(4, 11),),
    ),
    Challenge("two_planks", "Any river with two planks", make_river=_two_planks),
    FunctionExercise(
        "how_far",
        "How far can you get?",
        is_stretch=True,
        model=lambda gaps, length: len(list(takewhile(lambda gap: gap <= length, gaps))),
        cases=(([45, 58, 72, 40], 60), ([80, 45], 60), ([50, 60, 55], 60), ([], 90)),
        make_case=lambda random: (_some_gaps(random), random.choice([60, 70, 80])),
    ),
    Challenge("stepping_stones", "Bring your own stones", make_river=_no_stones, is_stretch=True),
]
