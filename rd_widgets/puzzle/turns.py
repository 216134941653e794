"""Who plays in which order, round by round, as the engine passes the first-player card on."""

from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import SLOTS


def turn_orders(puzzle: Puzzle) -> list[tuple[str, ...]]:
    """The turn order of each of a puzzle's rounds."""
    state, orders = puzzle.start(), []
    for _ in range(puzzle.rounds):
        orders.append(order := state.next_slot()[2])
        state = state._replace(order=order, slot=SLOTS)
    return orders
