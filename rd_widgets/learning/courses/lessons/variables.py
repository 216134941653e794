"""Lesson 3: names for values, and lists of them."""

from random import Random

from rd_widgets.learning.courses.crossings import Challenge, TypedPlan
from rd_widgets.learning.courses.functions import RiverQuestion, ValueExercise
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.plans.river_builders import gap_for, line_river
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length, shortest_plank

TITLE = "Variables and lists"

_GAPS = (47, 68, 55)
_THREE_GAPS = line_river(
    "Three gaps", _GAPS, "plank plank2 move move2", reserve=[2, 3, 4], rounds=2
)
_HAND = "plank2 move move2"


def _total_objection(total: object) -> str:
    if not isinstance(total, int | float):
        return "total_width must be a number. Add the variables with +, and use no quotes."
    if total == sum(_GAPS):
        return ""
    if sum(_GAPS) - total in _GAPS:
        return f"{total} is only two of the gaps. There are three."
    return f"The gaps do not add up to {total}. Measure each one with view.gap."


def _planks_objection(planks: object) -> str:
    if not isinstance(planks, list) or len(planks) != len(_GAPS):
        return "plank_list must be a list of three plank numbers, like [1, 2, 3]."
    for index, (number, gap) in enumerate(zip(planks, _GAPS, strict=True)):
        if number not in PLANK_NUMBERS:
            return f"plank_list[{index}] must be a plank's number, from 1 to 6, not its length."
        if number != shortest_plank(gap):
            length = plank_length(number)
            fault = "It is too short" if length < gap else "A shorter one would reach"
            return f"plank_list[{index}] is {length} long, and its gap is {gap}. {fault}."
    return ""


def _narrow_then_wide(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = sorted(random.sample(PLANK_NUMBERS[1:], 2))
    gaps = [gap_for(number, random) for number in numbers]
    return line_river("Any planks", gaps, _HAND, reserve=numbers)


def _narrow_wide_middle(seed: int) -> Puzzle:
    random = Random(seed)
    short, middle, long = numbers = sorted(random.sample(PLANK_NUMBERS[1:], 3))
    gaps = [gap_for(number, random) for number in (short, long, middle)]
    return line_river("Any bridge", gaps, "plank plank2 move move2", reserve=numbers, rounds=2)


def _one_wide_gap(seed: int) -> Puzzle:
    random = Random(seed)
    longest = 4 + seed % 3
    reserve = [*sorted(random.sample(range(1, longest), 2)), longest]
    gaps = [random.randint(48, 60), gap_for(longest, random)]
    return line_river("The longest plank", gaps, "plank move move2", reserve=reserve, wood=[0])


def _exact_gaps(seed: int) -> Puzzle:
    numbers = sorted(Random(seed).sample(PLANK_NUMBERS[1:], 2), reverse=seed % 2 == 1)
    return line_river("Exact fit", [plank_length(n) for n in numbers], _HAND, reserve=numbers)


EXERCISES = [
    Prediction(
        "copied_value",
        "A copy, or a link?",
        code="gap = 47\nlength = gap\ngap = 68\nprint(length)",
        question="What does this print?",
        options=literal_options("47", "68", "gap", "length"),
        why="Line 2 gives length the value that gap has at that moment. Changing gap afterwards "
        "does not reach back.",
    ),
    ValueExercise(
        "total_width",
        "Measure the river",
        puzzle=_THREE_GAPS,
        objection=_total_objection,
        praise="That is all three gaps together.",
    ),
    Prediction(
        "list_index",
        "Which item?",
        code="reserve = [2, 3, 5]\nprint(reserve[1])",
        question="What does this print?",
        options=literal_options("1", "2", "3", "5"),
        why="Indexes start at 0. So reserve[0] is 2, reserve[1] is 3 and reserve[2] is 5.",
    ),
    ValueExercise(
        "plank_list",
        "A plank for each gap",
        puzzle=_THREE_GAPS,
        objection=_planks_objection,
        praise="Each gap has the shortest plank that reaches.",
    ),
    TypedPlan("measured_bridge", "Build from the lists", puzzle=_THREE_GAPS),
    RiverQuestion(
        "middle_gap",
        "Measure the middle gap",
        is_support=True,
        make_river=_narrow_wide_middle,
        model=lambda view: view.gap(view.ahead[1]),
    ),
    RiverQuestion(
        "river_width",
        "Measure any river",
        make_river=_narrow_wide_middle,
        model=lambda view: sum(view.gaps.values()),
    ),
    Challenge("longest_plank", "Read the reserve", make_river=_one_wide_gap, is_support=True),
    Challenge("any_planks", "Six rivers, one function", make_river=_narrow_then_wide),
    Challenge("any_bridge", "Two rounds on any river", make_river=_narrow_wide_middle),
    Challenge("exact_fit", "Work out the plank", make_river=_exact_gaps, is_stretch=True),
]
