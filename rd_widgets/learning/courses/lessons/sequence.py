"""Lesson 1: cards run one at a time, in order."""

from rd_widgets.learning.courses.crossings import CardPuzzle
from rd_widgets.learning.courses.predictions import Prediction
from rd_widgets.learning.plans.attempts import Attempt
from rd_widgets.learning.plans.river_builders import line_river, river
from rd_widgets.rules.events import PlankLaid, Wasted

TITLE = "Sequence"


def _plank_fate(attempts: tuple[Attempt, ...]) -> str:
    first = next(e for e in attempts[0].result.events if isinstance(e, PlankLaid | Wasted))
    return "at_once" if isinstance(first, PlankLaid) else "never"


def _walk_fate(attempts: tuple[Attempt, ...]) -> str:
    return {"solved": "arrives", "illegal": "stops"}.get(attempts[0].result.outcome, "falls")


EXERCISES = [
    Prediction(
        "plank_first",
        "The plank comes first",
        puzzle=line_river("Plank first", [48, 56], "stone plank", reserve=[2], stones=[]),
        program="plank 2 west-A; stone A",
        question="Island A has no stone yet. What happens to plank 2?",
        options={
            "at_once": "It is laid at once",
            "later": "It is laid when the stone arrives",
            "never": "It is never laid",
        },
        read=_plank_fate,
        why="In slot 1 the plank has nothing to rest on, so that card is wasted. A program never "
        "waits, and never goes back to try a card again.",
    ),
    CardPuzzle(
        "three_cards",
        "Three shuffled cards",
        puzzle=line_river(
            "Three shuffled cards", [54, 62], "plank move move2", reserve=[3], wood=[1], par=3,
            brief="These are the right cards in the wrong order. Get Red to the east village.",
            hints=["What must be there before Red can take a step?"],
        ),
        starter="move2 east; move west-A; plank 3 west-A",
    ),
    Prediction(
        "walk_early",
        "Setting off early",
        puzzle=line_river("Setting off early", [47, 66], "plank move move2", reserve=[4], wood=[0]),
        program="move west-A; plank 4 A-east; move2 east",
        question="Red sets off before the bridge is finished. How does it end?",
        options={
            "arrives": "Red reaches east",
            "falls": "Red falls in the river",
            "stops": "The program stops at slot 1",
        },
        read=_walk_fate,
        why="Each card needs only its own part of the bridge, at the moment when it is played. So "
        "more than one order can be right.",
    ),
    CardPuzzle(
        "four_cards",
        "Four shuffled cards",
        puzzle=line_river(
            "Four shuffled cards", [46, 57, 68], "stone plank2 move move2", reserve=[3, 4],
            wood=[0], stones=["A"], at="west-A", par=4,
            brief="Red has made a start. Put the four cards in an order that gets Red to east.",
            hints=["Work backwards. Which card reaches east, and what does that card need?"],
        ),
        starter="move2 B-east; plank2 3 A-B 4 B-east; move east; stone B",
    ),
    CardPuzzle(
        "own_bridge",
        "Your own bridge",
        puzzle=line_river(
            "Your own bridge", [58, 46, 67], "stone2 plank plank2 move move2", reserve=[2, 3, 4],
            stones=[], rounds=2, par=6,
            brief="Build the whole bridge and cross it. You have two rounds.",
            hints=[
                "Stones, then planks, then steps. Each gap needs a different plank.",
                "Round 1 takes all five cards. You get them all back for round 2.",
            ],
        ),
    ),
    CardPuzzle(
        "two_ways",
        "Two ways across",
        is_stretch=True,
        puzzle=river(
            "Two ways across",
            {"west": (20, 60), "A": (60, 28), "B": (80, 92), "east": (142, 60)},
            "stone plank plank2 move move2", reserve=[4, 5], supply=1, par=4,
            brief="One stone, two islands. Reach east, and then try to do it with only four cards.",
            hints=["Look at both gaps of each way. Which way can your two planks bridge?"],
        ),
    ),
]  # fmt: skip
