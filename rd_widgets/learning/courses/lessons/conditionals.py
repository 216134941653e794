"""Lesson 5: look first, and then choose the cards."""

from random import Random

from rd_widgets.learning.courses.crossings import Challenge
from rd_widgets.learning.courses.functions import RiverQuestion
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.plans.river_builders import blue, line_river, river
from rd_widgets.puzzles.model import Puzzle

TITLE = "Conditionals"

_NEAR, _FAR = "A-west", "A-east"
# Where Blue stands, and which plank is missing.
_HURDLES = [
    *((None, None), (_NEAR, None), (None, _FAR), (_FAR, None)),
    *((None, _NEAR), (_NEAR, _FAR), ("east", None), (_FAR, _NEAR)),
]


def _two_spans(seed: int, rival: str | None, missing: str | None, hand: str) -> Puzzle:
    random = Random(seed)
    x = random.randint(76, 94)
    points = {"west": (20, 50), "A": (x, random.randint(30, 44)), "east": (x + 66, 52)}
    # B leads nowhere. It gives a plank somewhere wrong to go, so that its span has to be chosen.
    points["B"] = (random.randint(44, 54), 96)
    if "plank" not in hand:
        del points["B"]
    return river(
        "Look first", points, hand, reserve=[6], supply=0,
        stones=[name for name in points if name.isupper()],
        planks=[f"wood 6 {span}" for span in (_NEAR, _FAR) if span != missing],
        rivals=blue(rival) if rival else [],
    )  # fmt: skip


def _maybe_blocked(seed: int) -> Puzzle:
    return _two_spans(seed, _NEAR if seed % 2 else None, None, "move move2 jump")


def _maybe_broken(seed: int) -> Puzzle:
    return _two_spans(seed, None, (_NEAR, _FAR, None)[seed % 3], "plank move move2")


def _any_hurdle(seed: int) -> Puzzle:
    return _two_spans(seed, *_HURDLES[seed % len(_HURDLES)], "plank move move2 jump")


def _long_bridge(seed: int) -> Puzzle:
    random = Random(seed)
    gaps = [random.randint(48, 66) for _ in range(2 + (seed + 3) % 6)]
    return line_river(
        "Full speed", gaps, "move move2", wood=range(len(gaps)), rounds=len(gaps) // 3 + 1
    )


EXERCISES = [
    Prediction(
        "first_match",
        "Which branch?",
        code='gap = 45\nif gap <= 60:\n    print("plank 3")\nelif gap <= 50:\n'
        '    print("plank 2")\nelse:\n    print("too wide")',
        question="What does this print?",
        options=literal_options("plank 2", "plank 3", "plank 3 plank 2", "too wide"),
        why="Python takes the first branch whose condition is true, and skips all the rest. It "
        "never looks for the one that fits best.",
    ),
    RiverQuestion(
        "blue_on_bridge",
        "One or the other",
        is_support=True,
        make_river=_any_hurdle,
        rivers=8,
        model=lambda view: any(span in view.rivals for span in view.ahead),
    ),
    RiverQuestion(
        "can_step",
        "Both at once",
        make_river=_any_hurdle,
        rivers=8,
        model=lambda view: view.ahead[0] in view.planks and view.ahead[0] not in view.rivals,
    ),
    Challenge("hop_or_walk", "Walk or jump", make_river=_maybe_blocked, rivers=4),
    Challenge("mend_if_needed", "Build only if you must", make_river=_maybe_broken),
    Challenge("any_hurdle", "Walk, jump or build", make_river=_any_hurdle, rivers=8),
    Challenge("full_speed", "Round by round", make_river=_long_bridge, once=False, is_stretch=True),
]
