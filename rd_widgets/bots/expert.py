"""The bot `expert`: it learns its rivals' habits, and looks for the cards that beat them.

It learns afresh from `view.history` for every answer, and its effort is a count of trials. So a
seed gives the same game on any machine, and a saved game goes on just as it would have.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.bots.building import useful_cards
from rd_widgets.bots.greedy import playing_rivals
from rd_widgets.bots.habit_guesses import guess_from_habits
from rd_widgets.bots.open_board import on_islands
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.routes import cheapest_route
from rd_widgets.bots.trials import (
    Cards,
    CardsGuess,
    best_choice,
    best_program,
    lead,
    try_card,
    worth_trying,
)
from rd_widgets.rules.cards import SLOTS, Card, Choice, repeated_card
from rd_widgets.rules.state import State


class _Effort(NamedTuple):
    quick_guesses: int  # for a choice, and for drafting programs
    beam: int  # states kept after each slot of a draft, so fewer guesses leave room for more cards
    drafts: int
    guesses: int  # for judging the drafts
    variations: int
    options: int


# By the number of rivals, who each slow a trial down.
_EFFORTS = {
    1: _Effort(quick_guesses=6, beam=36, drafts=8, guesses=18, variations=16, options=8),
    2: _Effort(quick_guesses=3, beam=12, drafts=4, guesses=8, variations=12, options=6),
    3: _Effort(quick_guesses=2, beam=6, drafts=3, guesses=5, variations=10, options=6),
    4: _Effort(quick_guesses=2, beam=2, drafts=2, guesses=4, variations=8, options=4),
    5: _Effort(quick_guesses=1, beam=2, drafts=2, guesses=3, variations=8, options=4),
}
_GREEDY_PROGRAMS = 2


def program(view: GameView) -> Cards:
    """The cards that do best against what the rivals are likely to play.

    >>> view = rd.bots.Match(2, seed=1).view("pink")
    >>> len(rd.bots.expert.program(view))
    5
    """
    state, effort = on_islands(view.state, view.colour), _EFFORTS[len(view.rivals)]
    quick = guess_from_habits(view, state, effort.quick_guesses)
    drafts = _draft_programs(view, state, quick, effort.beam // len(quick))[: effort.drafts]
    plain = [tuple(useful_cards(state, view.colour, view.random)) for _ in range(_GREEDY_PROGRAMS)]
    # New guesses, for a draft may suit only the few that it was made for.
    guesses = guess_from_habits(view, state, effort.guesses)
    return best_program(view, state, [*drafts, *plain], guesses, effort.variations)


def choose(view: GameView) -> Choice:
    """The option that does best against the cards that the rivals are likely to have left.

    >>> bot = rd.bots.Bot(rd.bots.greedy.program, rd.bots.expert.choose)
    >>> rd.bots.Match([bot, "random"], seed=1).play().winner
    'pink'
    """
    state, effort = on_islands(view.state, view.colour), _EFFORTS[len(view.rivals)]
    tried = _options_to_try(view, state)[: effort.options]
    return best_choice(
        view, state, tried, lambda between: guess_from_habits(view, between, effort.quick_guesses)
    )


def _draft_programs(
    view: GameView, state: State, guesses: Sequence[CardsGuess], width: int
) -> list[Cards]:
    """A beam search, a slot at a time. The best program comes first."""
    beam: dict[Cards, list[State]] = {(): [state] * len(guesses)}
    for slot in range(SLOTS):
        longer = {
            (*cards, card): try_card(states, view.colour, card, guesses, slot)
            for cards, states in beam.items()
            for card in view.hand
            if not repeated_card((*cards, card))
        }
        ranked = view.random.sample(list(longer), len(longer))  # ties must not become a habit
        ranked.sort(key=lambda cards: -lead(longer[cards], view.colour, guesses))
        # One order of each set of cards, or the beam fills with those that spent the best ones.
        best_orders: dict[frozenset[Card], Cards] = {}
        for cards in ranked:
            best_orders.setdefault(frozenset(cards), cards)
        beam = {cards: longer[cards] for cards in list(best_orders.values())[:width]}
    return ranked


def _options_to_try(view: GameView, state: State) -> list[Choice]:
    """Planner's options, then any on the route, then the rest in a random order."""
    decision = state.decision
    assert decision
    route = cheapest_route(state.position, view.colour)
    found = [*worth_trying(state, playing_rivals(view)), *route.stones, *route.spans]
    if decision.kind != "island":  # a stone off the route seldom matters within the round
        found += view.random.sample(decision.options, len(decision.options))
    return [choice for choice in dict.fromkeys(found) if choice in decision.options]
