"""Lesson 10: a bot for the whole game, and the final project."""

from random import Random

from rd_widgets.learning.courses.contests import Contest, Rounds
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.courses.searches import SearchChallenge
from rd_widgets.learning.plans.river_builders import blocked_river
from rd_widgets.rules.cards import SLOTS

TITLE = "Strategy"

_FEWEST_DRAGON_SLOTS = 3


def _dragon_objection(rounds: Rounds) -> str:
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


EXERCISES = [
    Prediction(
        "insert_card",
        "Where does it go?",
        code='cards = ["stone", "plank", "move"]\ncards.insert(1, "dragon")\n'
        "for card in cards:\n    print(card)",
        question="What does this print, in order?",
        options=literal_options(
            "dragon stone plank move", "stone dragon plank move", "stone dragon move"
        ),
        why="insert puts the new card at index 1, which is slot 2, and moves the later ones "
        "along. Nothing is replaced.",
    ),
    Contest("legal_bot", "Play by the rules", against="random", games=4),
    Contest(
        "shifty_bot", "Move the dragon", against="random", games=4, objection=_dragon_objection
    ),
    Contest("my_bot", "Play against greedy", against="greedy", games=20, wins=5),
    Contest("champion", "Beat greedy", against="greedy", games=20, wins=15, is_stretch=True),
    SearchChallenge(
        "explorer",
        "Final project: the explorer",
        make_river=lambda seed: blocked_river(Random(seed)),
        once=False,
    ),
]
