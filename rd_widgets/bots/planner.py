"""The bot `planner`: it guesses the rivals' cards and plays the round out before it commits.

Its effort is a count of trial rounds, never a time, so a seed gives the same game on any machine.
"""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import harmonic_mean

from rd_widgets.bots.building import along_route, finish_slot, play_slot, useful_cards
from rd_widgets.bots.open_board import on_islands, real_choice
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.routes import cheapest_route
from rd_widgets.rules.cards import SLOTS, Card, Choice, repeated_card
from rd_widgets.rules.names import ends
from rd_widgets.rules.state import State

Cards = tuple[Card, ...]
RivalsCards = Mapping[
    str, Sequence[Card]
]  # the cards that each rival may have for the coming slots

_GUESSES = {1: 6, 2: 4, 3: 3, 4: 2, 5: 2}  # by the number of rivals, who each slow a trial down
_GREEDY_PROGRAMS = 3
_VARIATIONS = 16
_OPTIONS_TRIED = 6
_WIN = 30


def program(view: GameView) -> Cards:
    """The best of a few greedy programs, improved one change at a time.

    >>> view = rd.bots.Match(2, seed=1).view("pink")
    >>> len(rd.bots.planner.program(view))
    5
    """
    state, colour, rng = on_islands(view.state, view.colour), view.colour, view.random
    guesses = _guess(state, view.rivals, rng, SLOTS, _GUESSES[len(view.rivals)])
    scores: dict[Cards, float] = {}
    for trial in range(_GREEDY_PROGRAMS + _VARIATIONS):
        if trial < _GREEDY_PROGRAMS:
            cards = tuple(useful_cards(state, colour, rng))
        else:
            cards = _vary(max(scores, key=scores.__getitem__), view.hand, rng)
        if cards not in scores:
            scores[cards] = _expected_lead(state, colour, cards, guesses)
    return max(scores, key=scores.__getitem__)


def choose(view: GameView) -> Choice:
    """The option after which the rest of the round goes best.

    >>> bot = rd.bots.Bot(rd.bots.greedy.program, rd.bots.planner.choose)
    >>> rd.bots.Match([bot, "random"], seed=1).play().winner
    'pink'
    """
    state = on_islands(view.state, view.colour)
    tried = _worth_trying(state, view.rivals)
    if len(tried) > 1:
        cards = view.cards[state.slot :]
        between_slots = state._replace(decision=None, tasks=())
        count = _GUESSES[len(view.rivals)] // 2
        guesses = _guess(between_slots, view.rivals, view.random, len(cards), count)
        tried.sort(
            key=lambda each: -_expected_lead(state.choose(each)[0], view.colour, cards, guesses)
        )
    return real_choice(view.state, state, tried[0] if tried else None)


def _guess(
    state: State, rivals: Sequence[str], rng: Random, slots: int, count: int
) -> list[RivalsCards]:
    return [
        {rival: useful_cards(state, rival, rng, slots) for rival in rivals} for _ in range(count)
    ]


def _vary(cards: Cards, hand: Cards, rng: Random) -> Cards:
    """A program with one card put in or moved. Half of these are the cards that hinder."""
    hindering = [card for card in hand if card.name in ("dragon", "remove")]
    new = rng.choice(hindering if rng.random() < 0.5 else hand)
    kept = [card for card in cards if not repeated_card((card, new))]
    if len(kept) == SLOTS:
        del kept[rng.choice((rng.randrange(SLOTS), -1))]
    kept.insert(rng.randrange(SLOTS), new)
    return tuple(kept)


def _worth_trying(state: State, rivals: Sequence[str]) -> list[Choice]:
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
    return list(dict.fromkeys(legal))[:_OPTIONS_TRIED]


def _expected_lead(state: State, colour: str, cards: Cards, guesses: list[RivalsCards]) -> float:
    """How far ahead a colour ends the round, summed over the guesses.

    The rivals count by their harmonic mean, in which the one nearest to its goal weighs most.
    """
    total, start = 0.0, finish_slot(state)
    for guess in guesses:
        state = start
        for slot, card in enumerate(cards):
            if not state.winner:
                theirs = {rival: program[slot] for rival, program in guess.items()}
                state = play_slot(state, theirs | {colour: card})
        if state.winner:
            total += _WIN if state.winner == colour else -_WIN / len(guess)
        else:
            total += harmonic_mean([cheapest_route(state.position, rival).cost for rival in guess])
            total -= cheapest_route(state.position, colour).cost
    return total
