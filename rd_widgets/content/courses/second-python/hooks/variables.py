"""Lesson 3: names for values, and lists of them."""

from random import Random

from rd_widgets.learning.plans.river_builders import gap_for, line_river
from rd_widgets.learning.plans.view import PuzzleView
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length, shortest_plank

_HAND = "plank2 move move2"


def total_objection(total: object, puzzle: Puzzle) -> str:
    gaps = _gaps_of(puzzle)
    if not isinstance(total, int | float):
        return "total_width must be a number. Add the variables with +, and use no quotes."
    if total == sum(gaps):
        return ""
    if sum(gaps) - total in gaps:
        return f"{total} is only two of the gaps. There are three."
    return f"The gaps do not add up to {total}. Measure each one with view.gap."


def planks_objection(planks: object, puzzle: Puzzle) -> str:
    gaps = _gaps_of(puzzle)
    if not isinstance(planks, list) or len(planks) != len(gaps):
        return "plank_list must be a list of three plank numbers, like [1, 2, 3]."
    for index, (number, gap) in enumerate(zip(planks, gaps, strict=True)):
        if number not in PLANK_NUMBERS:
            return f"plank_list[{index}] must be a plank's number, from 1 to 6, not its length."
        if number != shortest_plank(gap):
            length = plank_length(number)
            fault = "It is too short" if length < gap else "A shorter one would reach"
            return f"plank_list[{index}] is {length} long, and its gap is {gap}. {fault}."
    return ""


def narrow_then_wide(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = sorted(random.sample(PLANK_NUMBERS[1:], 2))
    gaps = [gap_for(number, random) for number in numbers]
    return line_river("Any planks", gaps, _HAND, reserve=numbers)


def narrow_wide_middle(seed: int) -> Puzzle:
    random = Random(seed)
    short, middle, long = numbers = sorted(random.sample(PLANK_NUMBERS[1:], 3))
    gaps = [gap_for(number, random) for number in (short, long, middle)]
    return line_river("Any bridge", gaps, "plank plank2 move move2", reserve=numbers, rounds=2)


def one_wide_gap(seed: int) -> Puzzle:
    random = Random(seed)
    longest = 4 + seed % 3
    reserve = [*sorted(random.sample(range(1, longest), 2)), longest]
    gaps = [random.randint(48, 60), gap_for(longest, random)]
    return line_river("The longest plank", gaps, "plank move move2", reserve=reserve, wood=[0])


def exact_gaps(seed: int) -> Puzzle:
    numbers = sorted(Random(seed).sample(PLANK_NUMBERS[1:], 2), reverse=seed % 2 == 1)
    return line_river("Exact fit", [plank_length(n) for n in numbers], _HAND, reserve=numbers)


def _gaps_of(puzzle: Puzzle) -> list[int]:
    view = PuzzleView(puzzle)
    return [view.gap(span) for span in view.ahead]
