"""Lesson 9: plans that survive a cancelled card, and chance as a defence."""

from random import Random

from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.plans.river_builders import line_river
from rd_widgets.learning.plans.trials import survival
from rd_widgets.puzzles.model import Puzzle

_GAMES = 1000
_POINTS = {1: 6, 2: 4, 3: 3}  # for a move in each slot that gets past the dragon
_GOOD_BLUFF = 2.6


def haunted_bridge(seed: int) -> Puzzle:
    random = Random(seed)
    gaps = [random.randint(48, 66) for _ in range(2 + (seed + 2) % 5)]
    rounds = (len(gaps) + 3) // 2  # two steps a round, and one step lost
    return line_river("Careful", gaps, "move move2", wood=range(len(gaps)), rounds=rounds)


def escape_chance(my_slots: list[int], dragon_slots: list[int], _: int) -> float:
    escapes = sum(mine != theirs for mine in my_slots for theirs in dragon_slots)
    return round(escapes / (len(my_slots) * len(dragon_slots)), 2)


def bluff_objection(slots: object, _: None) -> str:
    if not isinstance(slots, list) or not slots or any(s not in [*_POINTS] for s in slots):
        return "my_bluff must be a list of slots, each 1, 2 or 3."
    worth = {slot: points * slots.count(slot) / len(slots) for slot, points in _POINTS.items()}
    guarded = max(worth, key=lambda slot: worth[slot])
    score = sum(worth.values()) - worth[guarded]
    if score >= _GOOD_BLUFF:
        return ""
    return (
        f"Blue reads your list and always guards slot {guarded}. You then average {score:.2f} "
        f"points a round, and you need {_GOOD_BLUFF}."
    )


def survivals(prediction: Prediction) -> str:
    return str(survival(prediction.attempts)[0])


def slots_case(random: Random) -> tuple[list[int], list[int], int]:
    return random.choices(range(1, 4), k=3), random.choices(range(1, 4), k=2), _GAMES
