"""Lesson 9: plans that survive a cancelled card, and chance as a defence."""

from random import Random

from rd_widgets.learning.courses.crossings import Challenge, TypedPlan
from rd_widgets.learning.courses.functions import FunctionExercise, ValueExercise
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.plans.river_builders import line_river
from rd_widgets.learning.plans.trials import any_one_dragon, survival
from rd_widgets.puzzles.model import Puzzle

TITLE = "Faults and chance"

_SURVIVES = "Your plan survives any one dragon."
_GAMES = 1000
_POINTS = {1: 6, 2: 4, 3: 3}  # for a move in each slot that gets past the dragon
_GOOD_BLUFF = 2.6


def _haunted_bridge(seed: int) -> Puzzle:
    random = Random(seed)
    gaps = [random.randint(48, 66) for _ in range(2 + (seed + 2) % 5)]
    rounds = (len(gaps) + 3) // 2  # two steps a round, and one step lost
    return line_river("Careful", gaps, "move move2", wood=range(len(gaps)), rounds=rounds)


def _escape_chance(my_slots: list[int], dragon_slots: list[int], _: int) -> float:
    escapes = sum(mine != theirs for mine in my_slots for theirs in dragon_slots)
    return round(escapes / (len(my_slots) * len(dragon_slots)), 2)


def _bluff_objection(slots: object) -> str:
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


EXERCISES = [
    Prediction(
        "one_dragon",
        "How many dragons?",
        puzzle=line_river("One dragon", [52, 58], "plank move move2", reserve=[3], wood=[0, 1],
                          at="west-A"),
        program="plank; move A-east; move2 east",
        trial=any_one_dragon,
        question="The run is tried three times, and each time a dragon cancels a different one of "
        "these cards. How many times does Red still reach east?",
        options=literal_options("0", "1", "2", "3"),
        read=lambda attempts: str(survival(attempts)[0]),
        why="The plank card did nothing anyway. Without the move, move2 still reaches east, in "
        "two steps. But no other card can do the job of move2: it is a single point of failure.",
    ),
    TypedPlan(
        "last_step",
        "A spare card",
        puzzle=line_river("The last step", [50, 56], "move move2", wood=[0, 1], at="A-east"),
        trial=any_one_dragon,
        praise=_SURVIVES,
    ),
    TypedPlan(
        "backup_plan",
        "A backup for everything",
        puzzle=line_river(
            "A backup for everything", [54, 57], "plank plank2 move move2", reserve=[3], wood=[0],
            at="west-A", rounds=2,
        ),
        trial=any_one_dragon,
        praise=_SURVIVES,
    ),
    Challenge(
        "careful", "Slow and sure", make_river=_haunted_bridge, trial=any_one_dragon, once=False
    ),
    FunctionExercise(
        "escape_rate",
        "Count the escapes",
        model=_escape_chance,
        tolerance=0.07,  # over four standard deviations, so that right answers do not fail by luck
        cases=(
            ([1], [1], _GAMES), ([1], [2], _GAMES), ([1, 2], [1], _GAMES),
            ([1, 2, 3, 4, 5], [1, 2, 3, 4, 5], _GAMES), ([1, 1, 1, 2], [1, 1, 3], 2 * _GAMES),
        ),
        make_case=lambda random: (
            random.choices(range(1, 4), k=3), random.choices(range(1, 4), k=2), _GAMES
        ),
    ),
    ValueExercise(
        "my_bluff",
        "Be hard to guess",
        is_stretch=True,
        objection=_bluff_objection,
        praise=f"Whichever slot Blue guards, you average at least {_GOOD_BLUFF} points.",
    ),
]  # fmt: skip
