"""Trying programs and choices against guesses of the rivals' cards, to see who ends up ahead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from statistics import harmonic_mean
from typing import NamedTuple

from rd_widgets.bots.building import along_route, finish_slot, play_slot
from rd_widgets.bots.open_board import real_choice
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.routes import cheapest_route
from rd_widgets.rules.cards import SLOTS, Card, Choice, repeated_card
from rd_widgets.rules.names import ends
from rd_widgets.rules.state import State

Cards = tuple[Card, ...]

_WIN = 30


class CardsGuess(NamedTuple):
    """The cards that each rival may have for the coming slots, and how much that guess counts."""

    cards: Mapping[str, Sequence[Card]]
    weight: int = 1


def best_program(
    view: GameView,
    state: State,
    programs: Iterable[Cards],
    guesses: Sequence[CardsGuess],
    variations: int,
) -> Cards:
    """The best of some programs, improved one change at a time."""
    scores = {
        cards: _expected_lead(state, view.colour, cards, guesses)
        for cards in dict.fromkeys(programs)
    }
    for _ in range(variations):
        cards = _vary(max(scores, key=scores.__getitem__), view.hand, view.random)
        if cards not in scores:
            scores[cards] = _expected_lead(state, view.colour, cards, guesses)
    return max(scores, key=scores.__getitem__)


def best_choice(
    view: GameView,
    state: State,
    tried: Sequence[Choice],
    guess_from: Callable[[State], Sequence[CardsGuess]],
) -> Choice:
    """The tried option after which the rest of the round goes best, as the real board needs it."""
    if len(tried) < 2:
        return real_choice(view.state, state, tried[0] if tried else None)
    cards = view.cards[state.slot :]
    guesses = guess_from(state._replace(decision=None, tasks=()))
    best = max(
        tried, key=lambda each: _expected_lead(state.choose(each)[0], view.colour, cards, guesses)
    )
    return real_choice(view.state, state, best)


def worth_trying(state: State, rivals: Sequence[str]) -> list[Choice]:
    """Greedy's choice, and those that might do better by getting in a rival's way."""
    position, decision = state.position, state.decision
    if decision is None or not decision.options:
        return []
    plain = along_route(position, decision)
    others: list[Choice] = []
    routes = sorted(cheapest_route(position, rival) for rival in rivals)  # the leader first
    if decision.kind == "space":
        others += decision.options
    elif decision.kind == "piece":
        for route in routes:
            others += [*route.spaces, *(end for span in route.spans for end in ends(span))]
    elif decision.kind == "span" and plain not in cheapest_route(position, decision.colour).spans:
        for route in routes:
            others += [span for gap in route.spans for span in position.board.crossings(gap)]
    legal = (choice for choice in (plain, *others) if choice in decision.options)
    return list(dict.fromkeys(legal))


def try_card(
    states: Sequence[State], colour: str, card: Card, guesses: Sequence[CardsGuess], slot: int
) -> list[State]:
    """Each guess's state after one more slot, in which the colour plays this card."""
    after = []
    for state, guess in zip(states, guesses, strict=True):
        theirs = {rival: cards[slot] for rival, cards in guess.cards.items()}
        after.append(state if state.winner else play_slot(state, theirs | {colour: card}))
    return after


def lead(states: Sequence[State], colour: str, guesses: Sequence[CardsGuess]) -> float:
    """How much less work a colour has left than its rivals, summed over the guesses' states.

    The rivals count by their harmonic mean, in which the one nearest to its goal weighs most.
    """
    total = 0.0
    for state, (rivals, weight) in zip(states, guesses, strict=True):
        if state.winner:
            total += weight * (_WIN if state.winner == colour else -_WIN / len(rivals))
        else:
            theirs = [cheapest_route(state.position, rival).cost for rival in rivals]
            total += weight * harmonic_mean(theirs)
            total -= weight * cheapest_route(state.position, colour).cost
    return total


def _expected_lead(state: State, colour: str, cards: Cards, guesses: Sequence[CardsGuess]) -> float:
    """The lead at the end of the round."""
    states = [finish_slot(state)] * len(guesses)
    for slot, card in enumerate(cards):
        states = try_card(states, colour, card, guesses, slot)
    return lead(states, colour, guesses)


def _vary(cards: Cards, hand: Cards, rng: Random) -> Cards:
    """A program with one card put in or moved. Half of these are the cards that hinder."""
    hindering = [card for card in hand if card.name in ("dragon", "remove")]
    new = rng.choice(hindering if rng.random() < 0.5 else hand)
    kept = [card for card in cards if not repeated_card((card, new))]
    if len(kept) == SLOTS:
        del kept[rng.choice((rng.randrange(SLOTS), -1))]
    kept.insert(rng.randrange(SLOTS), new)
    return tuple(kept)
