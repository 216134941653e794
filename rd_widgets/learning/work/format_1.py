"""Upgrading progress of format 1. What is listed here was stored so, and must never change."""

import hashlib
from dataclasses import replace

from rd_widgets.learning.work.format_2 import Prediction2, Progress2, PuzzleWork2

_COURSE = "second-python"  # the only one that there was
_MODEL_ANSWER_CARDS = 3  # what seeing the model answer raised `cards_given` to

# A prediction was stored as Python: `name = 'the option in words'`. Any words that are not listed
# are still the option's id.
_OPTION_IDS: dict[str, dict[str, str]] = {
    "plank_first": {
        "It is laid at once": "at_once",
        "It is laid when the stone arrives": "later",
        "It is never laid": "never",
    },
    "walk_early": {
        "Red reaches east": "arrives",
        "Red falls in the river": "falls",
        "The program stops at slot 1": "stops",
    },
    "race": {
        "Whoever starts": "always",
        "Only if Red starts": "red",
        "Only if Blue starts": "blue",
        "Never": "never",
    },
    "reserve_after": {"2 and 3": "2+3"},
    **{name: {} for name in ("where_next", "copied_value", "list_index", "loop_prints")},
    **{name: {} for name in ("running_total", "first_match", "print_or_return")},
    **{name: {} for name in ("fewest_planks", "one_dragon", "insert_card")},
}


def upgraded(old: Progress2) -> Progress2:
    """Progress that was read with format 1's keys, as format 2 holds it."""
    exercises, predictions = {}, {}
    for name, work in old.exercises.items():
        key = f"{_COURSE}/{name}"
        if name in _OPTION_IDS:
            words = work.code.partition("=")[2].strip().strip("'\"")
            predictions[key] = Prediction2(_OPTION_IDS[name].get(words, words), work.saved_at)
        else:
            exercises[key] = work
    puzzles = {key: _with_cards_before_solution(work) for key, work in old.puzzles.items()}
    return Progress2(puzzles, exercises, predictions, _ids(old), old.name, old.named_at)


def _ids(old: Progress2) -> frozenset[str]:
    """A name, and the moment when it was typed, are in every later copy of that pupil's work."""
    if not old.named_at:
        return frozenset()
    return frozenset([hashlib.sha256(f"{old.named_at:.3f} {old.name}".encode()).hexdigest()[:16]])


def _with_cards_before_solution(work: PuzzleWork2) -> PuzzleWork2:
    """Which came first was not stored. Hints count as before, and the model answer as after."""
    cards = work.cards_given
    if cards == _MODEL_ANSWER_CARDS:
        cards = min(cards, max(0, work.hints - 1))  # the first hint never gives a card
    return replace(work, cards_before_solution=cards if work.solution else 0)
