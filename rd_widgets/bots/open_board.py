"""The open side as an islands board: a few dozen good points stand for its 70,000."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from rd_widgets.rules import decisions, options
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import Choice
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.geometry import SUPPORT_SPACING, Point
from rd_widgets.rules.position import Position
from rd_widgets.rules.state import State
from rd_widgets.rules.water import CENTRE, OpenWater, is_in_river

# These cut the straight line between two villages into gaps for planks 6, 5, 4, 3 and 1.
_CUTS = (0.27, 0.51, 0.72, 0.885)
_LATTICE_SPACING = 38
_LATTICE = [
    point
    for row in range(-4, 5)
    for column in range(-4, 5)
    if is_in_river(point := (CENTRE[0] + 48 * column + 24 * (row % 2), CENTRE[1] + 42 * row))
]


def on_islands(state: State, colour: str) -> State:
    """The state with an island wherever this colour might want a stone, if the board has none."""
    if not state.position.board.is_open:
        return state
    position, decision = _with_likely_islands(state.position, colour), state.decision
    if decision and decision.kind == "island":
        places = decisions.legal_options(position, colour, decision.card, "island")
        decision = decision._replace(options=places)
    elif decision and decision.kind == "span":
        decision = decision._replace(options=options.plank_spans(position, decision.number))
    return state._replace(position=position, decision=decision)


def real_choice(state: State, imagined: State, choice: Choice | None) -> Choice:
    """A choice made `on_islands`, as the real decision needs it."""
    assert state.decision
    if choice is None:
        return state.decision.options[0]
    if state.position.board.is_open and state.decision.kind == "island":
        return imagined.position.board.islands[str(choice)]
    return choice


def _with_likely_islands(position: Position, colour: str) -> Position:
    water, islands = OpenWater(position), dict(position.board.islands)
    for point, room in _candidates(position, colour):
        if all(dist(point, other) >= room for other in islands.values()) and point in water:
            islands[f"X{point[0]}Y{point[1]}"] = point
    return position._replace(board=_board(position.board.villages, FrozenDict(islands)))


def _candidates(position: Position, colour: str) -> Iterator[tuple[Point, int]]:
    """Points, best first, each with the room that it needs to be worth having."""
    (ax, ay), (bx, by) = (position.board.villages[name] for name in position.seats[colour])
    for cut in _CUTS:
        yield (round(ax + cut * (bx - ax)), round(ay + cut * (by - ay))), SUPPORT_SPACING
    for point in _LATTICE:
        yield point, _LATTICE_SPACING


_board = lru_cache(maxsize=32)(Board.of)  # a board keeps its spans once they are worked out
