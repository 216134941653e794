"""A small table to try the rules on, on either side of the board.

            north
        D     N
west    A     B     C    east       Neighbours in a row or column are 50 apart.
              S
            south
"""

from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import Card
from rd_widgets.rules.names import span_name
from rd_widgets.rules.position import Plank, Position, Seat
from rd_widgets.rules.state import State

VILLAGES = {"west": (100, 200), "north": (200, 100), "east": (300, 200), "south": (200, 300)}
ISLANDS = {
    **{"A": (150, 200), "B": (200, 200), "C": (250, 200)},
    **{"D": (150, 150), "N": (200, 150), "S": (200, 250)},
}
SEATS = {
    "red": Seat("west", "east"),
    "green": Seat("north", "south"),
    "blue": Seat("east", "west"),
}
BRIDGE = "A-west A-B B-C C-east"


def table(side, planks="", *, stones=None, islands=ISLANDS, villages=VILLAGES, **pawns):
    """Wooden planks on the given spans. Every island has a stone unless `stones` lists fewer."""
    laid = list(islands) if stones is None else stones.split()
    if side == "open":
        islands = {name: islands[name] for name in laid}
    position = Position.empty(Board.of(villages, islands, is_open=side == "open"), SEATS.items())
    for name in laid:
        position = position.with_stone(name)
    for span in planks.split():
        position = position.with_plank(span_name(*span.split("-")), Plank("wood", 6))
    for colour, space in pawns.items():
        position = position.with_pawn(colour, space)
    return position


def with_reserve(position, *numbers):
    """Red has only these planks."""
    return position.with_reserve("red", numbers)


def turn_up(start, first="red", **cards):
    """Begin a slot from a position or a state, with cards such as `red="dragon blue"`."""
    state = start if isinstance(start, State) else State.start(start, first)
    words = {colour: card.split() for colour, card in cards.items()}
    return state.reveal(
        {colour: Card(name, tuple(rest)) for colour, (name, *rest) in words.items()}
    )


def play(position, card, *choices, colour="red"):
    """One card and its choices. Gives the state and the events after the cards were turned up."""
    state, (_, *events) = turn_up(position, colour, **{colour: card})
    for choice in choices:
        state, more = state.choose(choice)
        events += more
    return state, events


def options(position, card, *choices, colour="red"):
    """What may be chosen next."""
    decision = play(position, card, *choices, colour=colour)[0].decision
    return set(decision.options) if decision else set()


def kinds(events):
    return [type(event).__name__ for event in events]
