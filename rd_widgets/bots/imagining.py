"""Playing on in the mind: the cards are given, and every choice is made as `greedy` makes it."""

from collections.abc import Mapping, Sequence

from rd_widgets.bots.building import finish_slot
from rd_widgets.rules.cards import SLOTS, Card
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.state import State


def rest_of_round(
    state: State, programs: Mapping[str, Sequence[Card]]
) -> tuple[State, tuple[FrozenDict[str, Card], ...]]:
    """The state after the round that is being played or else the next, and the slots turned up."""
    turned_up = []
    indexes = range(state.slot if state.decision else state.slot % SLOTS, SLOTS)
    for index in indexes:
        if (state := finish_slot(state)).winner:
            break
        turned_up.append(FrozenDict({colour: cards[index] for colour, cards in programs.items()}))
        state, _ = state.reveal(turned_up[-1])
    return finish_slot(state), tuple(turned_up)
