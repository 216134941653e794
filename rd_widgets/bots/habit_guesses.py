"""Guesses of the rivals' face-down cards, drawn from their habits."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from random import Random

from rd_widgets.bots.building import useful_cards
from rd_widgets.bots.greedy import playing_rivals
from rd_widgets.bots.habits import (
    CardNames,
    Forecast,
    Habit,
    learn_habits,
    names_played,
    next_card_shares,
)
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.trials import Cards, CardsGuess
from rd_widgets.rules.cards import SLOTS, Card
from rd_widgets.rules.state import State, rivals_of


def guess_from_habits(view: GameView, state: State, count: int) -> list[CardsGuess]:
    """So many guesses for the rest of the round. Equal ones become one that weighs more."""
    rivals = playing_rivals(view)
    drawn = zip(*(_programs(view, state, rival, count) for rival in rivals), strict=True)
    return [
        CardsGuess(dict(zip(rivals, programs, strict=True)), weight)
        for programs, weight in Counter(drawn).items()
    ]


def _programs(view: GameView, state: State, rival: str, count: int) -> list[Cards]:
    if view.slot == SLOTS:
        return [()] * count
    played = names_played(view.history[len(view.history) - view.slot :], rival)
    return [
        _by_forecast(view, rival, forecast, played)
        if forecast
        else _by_board(view, state, rival, played)
        for _, forecast in _in_proportion(learn_habits(view.history, rival), count, view.random)
    ]


def _in_proportion(habits: list[Habit], count: int, rng: Random) -> list[Habit]:
    """Evenly spaced draws, since a few independent ones could all miss a likely habit."""
    bounds, offset = list(accumulate(habit.belief for habit in habits[:-1])), rng.random()
    drawn = [habits[bisect_left(bounds, (at + offset) / count)] for at in range(count)]
    rng.shuffle(drawn)
    return drawn


def _by_forecast(view: GameView, rival: str, forecast: Forecast, played: CardNames) -> Cards:
    names = played
    while len(names) < SLOTS:
        shares = next_card_shares(forecast, names)
        names += tuple(view.random.choices(list(shares), list(shares.values())))
    return tuple(
        _dragon(view, rival) if name == "dragon" else Card(name) for name in names[view.slot :]
    )


def _by_board(view: GameView, state: State, rival: str, played: CardNames) -> Cards:
    unplayed = [card for card in useful_cards(state, rival, view.random) if card.name not in played]
    return tuple(unplayed[: SLOTS - view.slot])


def _dragon(view: GameView, rival: str) -> Card:
    """The rival's last dragon again or, before its first, any."""
    for cards in reversed(view.history):
        if cards[rival].name == "dragon":
            return cards[rival]
    return Card("dragon", (view.random.choice(rivals_of(view.position, rival)),))
