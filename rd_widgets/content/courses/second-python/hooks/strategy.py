"""Lesson 10: a bot for the whole game, and the final project."""

from random import Random

from rd_widgets.learning.exercises.kinds.bot import Rounds
from rd_widgets.learning.plans.river_builders import blocked_river
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import SLOTS

_FEWEST_DRAGON_SLOTS = 3


def dragon_objection(rounds: Rounds) -> str:
    names = [[card.name for card in cards] for cards in rounds]
    slots = {cards.index("dragon") + 1 for cards in names if "dragon" in cards}
    if not slots:
        return "Your bot never played a dragon."
    if len(slots) >= _FEWEST_DRAGON_SLOTS:
        return ""
    return (
        f"Your dragon turned up in only {len(slots)} of the {SLOTS} slots, so a rival could "
        f"plan for it. Use at least {_FEWEST_DRAGON_SLOTS}."
    )


def blocked_maze(seed: int) -> Puzzle:
    return blocked_river(Random(seed))
