"""A rival's habits, learnt from the cards that it has turned up.

Each habit, such as "repeats its last round", forecasts a round. By Bayes' rule, a habit is believed
as far as its forecasts have come true. Cards count by name, so all dragons are one card.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import fsum  # `sum` rounds differently from Python 3.12, which would change seeded games
from typing import NamedTuple

from rd_widgets.rules.cards import FULL_HAND, SLOTS, Card

TurnedUp = Sequence[Mapping[str, Card]]
CardNames = tuple[str, ...]
Forecast = Sequence[Mapping[str, float]]  # by slot, each card's share of it

# How much each habit is believed before any card is seen.
_REPEATS = {1: 0.25, 2: 0.08, 3: 0.05, 4: 0.02}  # by the rounds in its cycle
_COPIES = 0.04
_FAVOURS_CARDS = 0.05
_FAVOURS_SLOTS = 0.05
_FOLLOWS_BOARD = 0.46

_SLIP = 0.002  # the share of a card that a habit does not foresee
_CHANGE = 0.03  # the chance in each round that a rival takes up another habit
# The history has no positions, so following the board cannot be checked. It is taken to give
# each card this chance, and another habit must do better to be believed.
_BOARD_FORESEES = 0.27


class Habit(NamedTuple):
    """How much a habit is believed, and its forecast. With none, the rival follows the board."""

    belief: float
    forecast: Forecast | None


def learn_habits(history: TurnedUp, rival: str) -> list[Habit]:
    """A rival's habits in the round of the next slot. Their beliefs add up to 1."""
    others = [colour for colour in history[0] if colour != rival] if history else []
    learnt = _habits((), rival, others)
    for start in range(0, len(history) + 1, SLOTS):
        habits = _habits(history[:start], rival, others)
        played = names_played(history[start : start + SLOTS], rival)
        weights = [
            ((1 - _CHANGE) * so_far.belief + _CHANGE * at_first) * _chance(played, forecast)
            for so_far, (at_first, forecast) in zip(learnt, habits, strict=True)
        ]
        learnt = [
            Habit(weight / fsum(weights), habit.forecast)
            for weight, habit in zip(weights, habits, strict=True)
        ]
    return learnt


def names_played(slots: TurnedUp, colour: str) -> CardNames:
    """A colour's cards in these slots. One who has forfeited has none."""
    return tuple(cards[colour].name for cards in slots if colour in cards)


def next_card_shares(forecast: Forecast, played: CardNames) -> dict[str, float]:
    """The forecast for the slot after these cards, which the round cannot hold again."""
    shares = forecast[len(played)]
    return {name: shares.get(name, 0) + _SLIP for name in FULL_HAND if name not in played}


def _habits(history: TurnedUp, rival: str, others: Sequence[str]) -> list[Habit]:
    """Each habit's forecast after these whole rounds, with the belief that it starts with."""

    def as_before(colour: str, rounds_ago: int) -> Forecast | None:
        start = len(history) - SLOTS * rounds_ago
        names = names_played(history[start : start + SLOTS], colour) if start >= 0 else ()
        return [{name: 1} for name in names] if len(names) == SLOTS else None

    in_any_slot = [_shares(names_played(history, rival))] * SLOTS
    by_slot = [_shares(names_played(history[slot::SLOTS], rival)) for slot in range(SLOTS)]
    return [
        *(Habit(belief, as_before(rival, rounds)) for rounds, belief in _REPEATS.items()),
        *(Habit(_COPIES / len(others), as_before(other, 1)) for other in others),
        Habit(_FAVOURS_CARDS, in_any_slot if history else None),
        Habit(_FAVOURS_SLOTS, by_slot if history else None),
        Habit(_FOLLOWS_BOARD, None),
    ]


def _chance(played: CardNames, forecast: Forecast | None) -> float:
    """How likely a forecast made these first cards of a round."""
    chance = 1.0
    for slot, name in enumerate(played):
        if forecast is None:
            chance *= _BOARD_FORESEES
        else:
            shares = next_card_shares(forecast, played[:slot])
            chance *= shares[name] / fsum(shares.values())
    return chance


def _shares(names: CardNames) -> dict[str, float]:
    return {name: count / len(names) for name, count in Counter(names).items()}
