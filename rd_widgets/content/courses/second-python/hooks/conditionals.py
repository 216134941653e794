"""Lesson 5: look first, and then choose the cards."""

from random import Random

from rd_widgets.learning.plans.river_builders import blue, line_river, river
from rd_widgets.puzzles.model import Puzzle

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


def maybe_blocked(seed: int) -> Puzzle:
    return _two_spans(seed, _NEAR if seed % 2 else None, None, "move move2 jump")


def maybe_broken(seed: int) -> Puzzle:
    return _two_spans(seed, None, (_NEAR, _FAR, None)[seed % 3], "plank move move2")


def any_hurdle(seed: int) -> Puzzle:
    return _two_spans(seed, *_HURDLES[seed % len(_HURDLES)], "plank move move2 jump")


def long_bridge(seed: int) -> Puzzle:
    random = Random(seed)
    gaps = [random.randint(48, 66) for _ in range(2 + (seed + 3) % 6)]
    return line_river(
        "Full speed", gaps, "move move2", wood=range(len(gaps)), rounds=len(gaps) // 3 + 1
    )
