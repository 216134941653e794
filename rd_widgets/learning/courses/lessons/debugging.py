"""Lesson 2: the state after each card, and finding the card that is wrong."""

from rd_widgets.learning.courses.crossings import CardPuzzle, TypedPlan
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.plans.attempts import Attempt
from rd_widgets.learning.plans.river_builders import line_river, river

TITLE = "State and debugging"


def _reserve_left(attempts: tuple[Attempt, ...]) -> str:
    return "+".join(map(str, attempts[0].result.position.reserves["red"])) or "none"


EXERCISES = [
    Prediction(
        "where_next",
        "Where does Red end up?",
        puzzle=line_river("Splash", [52, 48, 60], "move move2 jump", wood=[0, 1, 2]),
        program="move2 A-B; jump; move",
        question="There is nobody here to jump over. Where is Red after all three cards?",
        options=literal_options("west", "A-west", "A-B", "B-east"),
        read=lambda attempts: attempts[0].result.position.pawns["red"],
        why="The jump cannot be made, so Red falls and goes home. The program does not stop: the "
        "last card runs from the new state, and the only step from west is onto A-west.",
    ),
    Prediction(
        "reserve_after",
        "What is left?",
        puzzle=line_river("What is left?", [48, 76, 57], "plank plank2 remove", reserve=[2, 3, 5]),
        program="plank2 2 west-A 5 A-B; remove west-A; plank 3 B-east",
        question="Red starts with planks 2, 3 and 5. Which are in the reserve at the end?",
        options={"none": "none", "2": "2", "3": "3", "2+3": "2 and 3"},
        read=_reserve_left,
        why="The reserve goes from 2, 3, 5 to just 3. Then remove brings back plank 2, and the "
        "last card lays plank 3.",
    ),
    CardPuzzle(
        "short_plank",
        "One wrong card",
        puzzle=line_river(
            "One wrong card", [49, 73], "stone plank2 move move2", reserve=[2, 4, 5], stones=[],
            par=4, brief="One card is wrong. Run the program, read what happens, and fix it.",
            hints=["How wide is the gap A-east, and how long is the plank that goes there?"],
        ),
        starter="stone A; plank2 4 A-east 2 west-A; move west-A; move2 east",
    ),
    CardPuzzle(
        "early_bug",
        "The bug is earlier",
        puzzle=river(
            "The bug is earlier",
            {"west": (20, 60), "A": (68, 44), "B": (128, 30), "C": (122, 84), "east": (186, 64)},
            "stone plank2 move move2", reserve=[4, 5], at="west-A", stones=["A"],
            planks=["wood 3 west-A"], supply=1, par=4,
            brief="The run goes wrong at one card, but the bug is in another. Change one card.",
            hints=["The planks are meant for island C. Step back: what is on C by then?"],
        ),
        starter="stone B; plank2 4 A-C 5 C-east; move2 C-east; move east",
    ),
    Prediction(
        "lost_card",
        "Which cards are in the plan?",
        code='from rd_widgets import move\n\nmove("A-west")\nplan = [move("A-B")]\nprint(plan)',
        question="What does this print?",
        options=literal_options(
            '[move("A-west"), move("A-B")]', '[move("A-west")]', '[move("A-B")]', "[]"
        ),
        why="Line 3 makes a card, but nothing keeps it, so it is lost. No pawn moves. Only a card "
        "that you put in the list is part of the plan.",
    ),
    TypedPlan(
        "typed_cards",
        "Fix it in Python",
        puzzle=line_river(
            "Fix it in Python", [56, 64], "stone plank2 move move2", reserve=[3, 4], stones=[]
        ),
    ),
    TypedPlan(
        "own_cards",
        "Write it in Python",
        puzzle=line_river(
            "Write it in Python", [44, 58, 47], "stone plank2 move move2", reserve=[2, 3],
            wood=[0], stones=["A"], at="west-A",
            brief="Red has planks 2 and 3. The gap A-B is 58 wide, and B-east is 47.",
        ),
    ),
    CardPuzzle(
        "wrong_remove",
        "A round too late",
        is_stretch=True,
        puzzle=line_river(
            "A round too late", [67, 48, 46, 69], "plank move2 remove", rounds=2,
            planks=["red 4 west-A", "red 2 A-B", "wood 2 B-C"], at="west-A", par=6,
            brief="This fails in round 2, but the bug is in round 1. Change one card. Then, for "
            "the third star, find a way to save a slot.",
            hints=["Which plank does round 2 need, and where is it by then?"],
        ),
        starter="plank; move2 B-C; remove A-B\nplank 4 C-east; move2 east",
    ),
]  # fmt: skip
