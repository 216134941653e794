"""Playing on in the mind: the cards are given, and every choice is made as `greedy` makes it."""

from collections.abc import Mapping, Sequence

from rd_widgets.bots.building import along_route
from rd_widgets.bots.open_board import on_islands, real_choice
from rd_widgets.rules.cards import SLOTS, Card, Choice
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.state import State


def greedy_choice(state: State, colour: str) -> Choice:
    """The option of the pending decision that does most for a colour's route."""
    imagined = on_islands(state, colour)
    decision = imagined.decision
    choice = along_route(imagined.position, decision) if decision and decision.options else None
    return real_choice(state, imagined, choice)


def rest_of_round(
    state: State, programs: Mapping[str, Sequence[Card]]
) -> tuple[State, tuple[FrozenDict[str, Card], ...]]:
    """The state after the round that is being played or else the next, and the slots turned up."""
    turned_up = []
    indexes = range(state.slot if state.decision else state.slot % SLOTS, SLOTS)
    for index in indexes:
        if (state := _slot_finished(state)).winner:
            break
        turned_up.append(FrozenDict({colour: cards[index] for colour, cards in programs.items()}))
        state, _ = state.reveal(turned_up[-1])
    return _slot_finished(state), tuple(turned_up)


def _slot_finished(state: State) -> State:
    while state.decision:
        state, _ = state.choose(greedy_choice(state, state.decision.colour))
    return state
