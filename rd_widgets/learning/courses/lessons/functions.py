"""Lesson 6: functions of one's own, and tests that catch their bugs."""

from random import Random

from rd_widgets.learning.courses.crossings import Challenge
from rd_widgets.learning.courses.functions import FunctionExercise, TestsExercise
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.plans.river_builders import gap_for, line_river, line_spans
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import Card
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length, shortest_plank

TITLE = "Functions and tests"


def _best_plank(gap: int, reserve: list[int]) -> int | None:
    return min((number for number in reserve if plank_length(number) >= gap), default=None)


def _no_plank_to_spare(seed: int) -> Puzzle:
    random = Random(seed)
    numbers = random.sample(PLANK_NUMBERS, 3 + seed % 3)
    gaps = [gap_for(number, random) for number in numbers]
    return line_river(
        "No plank to spare", gaps, "plank move", reserve=numbers, rounds=len(gaps) + 1
    )


def _round_for(span: str, gap: int) -> list[Card]:
    return [Card("plank", (shortest_plank(gap) or 0, span)), Card("move", (span,))]


_PLANK_LENGTH = FunctionExercise(
    "plank_length",
    "How long is a plank?",
    model=plank_length,
    cases=((1,), (2,), (4,), (6,)),
    make_case=lambda random: (random.choice(PLANK_NUMBERS),),
)
_PLANK_REACHES = FunctionExercise(
    "plank_reaches",
    "Is it long enough?",
    is_support=True,
    helpers=(_PLANK_LENGTH,),
    model=lambda number, gap: plank_length(number) >= gap,
    cases=((2, 45), (2, 58), (3, 60), (3, 61), (6, 21)),
    make_case=lambda random: (random.choice(PLANK_NUMBERS), random.randint(20, 100)),
)
_SHORTEST_PLANK = FunctionExercise(
    "shortest_plank",
    "The shortest plank",
    helpers=(_PLANK_LENGTH, _PLANK_REACHES),
    model=shortest_plank,
    cases=((45,), (73,), (60,), (61,), (21,), (90,), (91,)),
    make_case=lambda random: (random.randint(20, 100),),
)
_HELPERS = (_PLANK_LENGTH, _PLANK_REACHES, _SHORTEST_PLANK)
_CROSS_GAP = FunctionExercise(
    "cross_gap",
    "A name for an action",
    helpers=_HELPERS,
    model=_round_for,
    cases=(("A-west", 45), ("A-B", 73), ("B-east", 60)),
    make_case=lambda random: (random.choice(line_spans(6)), random.randint(20, 90)),
)

EXERCISES = [
    Prediction(
        "print_or_return",
        "Print is not return",
        code="def double(number):\n    print(number * 2)\n\nanswer = double(20)\nprint(answer)",
        question="What does this print, in order?",
        options=literal_options("40", "40 40", "40 None", "20 40"),
        why="double shows 40 on the screen but gives nothing back, and Python's word for nothing "
        "is None. Only return hands a value to the code that called the function.",
    ),
    _PLANK_LENGTH,
    _PLANK_REACHES,
    _SHORTEST_PLANK,
    FunctionExercise(
        "gap_report",
        "Say it in words",
        is_support=True,
        helpers=_HELPERS,
        model=lambda gap: f"A gap of {gap} needs plank {shortest_plank(gap)}.",
        cases=((45,), (60,), (88,)),
        make_case=lambda random: (random.randint(20, 90),),
    ),
    TestsExercise(
        "test_length",
        "A first test",
        is_support=True,
        model=plank_length,
        broken={
            "Test a plank, and be sure to call length.": lambda number: 10 * number,
            "It is right for plank 1. Test another plank too.": lambda number: 40 * number,
        },
    ),
    TestsExercise(
        "test_planks",
        "Catch the broken functions",
        model=shortest_plank,
        broken={
            "Test a second gap, and be sure to call shortest.": lambda gap: 2,
            "Try a gap that is exactly as long as a plank.": lambda gap: shortest_plank(gap + 1),
            "Try a gap that no plank can cross.": lambda gap: shortest_plank(min(gap, 90)),
            "Try a very narrow gap.": lambda gap: shortest_plank(gap) if gap > 30 else 0,
            "Does it know about every plank?": lambda gap: _best_plank(gap, [1, 2, 3, 4, 5]),
        },
    ),
    _CROSS_GAP,
    Challenge(
        "thrifty",
        "No plank to spare",
        make_river=_no_plank_to_spare,
        helpers=(*_HELPERS, _CROSS_GAP),
    ),
    FunctionExercise(
        "best_plank",
        "The best that you have",
        is_stretch=True,
        helpers=_HELPERS,
        model=_best_plank,
        cases=((45, [2, 5]), (45, [1, 4, 6]), (70, [6, 4, 5]), (85, [1, 2]), (30, [])),
        make_case=lambda random: (random.randint(20, 100), random.sample(PLANK_NUMBERS, 3)),
    ),
]
