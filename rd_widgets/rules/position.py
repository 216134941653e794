"""A position: where every piece is. Its methods move pieces without asking whether they may."""

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from rd_widgets.rules.board import Board
from rd_widgets.rules.frozen import FrozenDict, inserted, removed
from rd_widgets.rules.geometry import PLANK_NUMBERS, Point
from rd_widgets.rules.names import ends, in_order

if TYPE_CHECKING:
    import networkx as nx

STONES = 27
WOOD = "wood"


class Seat(NamedTuple):
    """Where a colour starts, and where it must get to."""

    home: str
    goal: str


class Plank(NamedTuple):
    """A laid plank. Its owner is a colour, or `wood` for nobody."""

    owner: str
    number: int


class Position(NamedTuple):
    """The board with its stones, planks and pawns. Positions never change, so keep any you like."""

    board: Board
    seats: FrozenDict[str, Seat]  # by colour, clockwise
    supports: FrozenDict[str, tuple[str, ...]]  # each village and stone, with the planks on it
    planks: FrozenDict[str, Plank]  # by span
    pawns: FrozenDict[str, str]  # each colour's space
    reserves: FrozenDict[str, tuple[int, ...]]
    supply: int

    @classmethod
    def empty(cls, board: Board, seats: Iterable[tuple[str, Seat]]) -> "Position":
        """Nothing built, every pawn at home and every reserve full."""
        seated = FrozenDict(seats)
        return cls(
            board,
            seated,
            supports=FrozenDict((village, ()) for village in board.villages),
            planks=FrozenDict(),
            pawns=FrozenDict((colour, seat.home) for colour, seat in seated.items()),
            reserves=FrozenDict((colour, PLANK_NUMBERS) for colour in seated),
            supply=STONES,
        )

    @property
    def stones(self) -> tuple[str, ...]:
        """The islands that hold a stone."""
        return tuple(island for island in self.board.islands if island in self.supports)

    @property
    def spaces(self) -> tuple[str, ...]:
        """Where pawns can stand: the villages and the laid planks."""
        return (*self.board.villages, *in_order(self.planks))

    def pawns_on(self, space: str) -> tuple[str, ...]:
        """The colours that stand on a space."""
        return tuple(colour for colour, at in self.pawns.items() if at == space)

    def stone_name(self, place: str | Point) -> str:
        """What a stone put here is called: after its island, or the lowest free of S1, S2..."""
        if isinstance(place, str):
            return place
        return next(name for n in count(1) if (name := f"S{n}") not in self.supports)

    # The methods below spell out every field: `_replace` would double the cost of a decision.

    def with_stone(self, place: str | Point) -> "Position":
        """A stone from the supply on an island or, on the open side, at a point."""
        board, seats, supports, planks, pawns, reserves, supply = self
        name = self.stone_name(place)
        if not isinstance(place, str):
            board = board.with_islands(board.islands.set(name, place))
        return Position(board, seats, supports.set(name, ()), planks, pawns, reserves, supply - 1)

    def without_stone(self, stone: str) -> "Position":
        """A stone back in the supply."""
        board, seats, supports, planks, pawns, reserves, supply = self
        if board.is_open:
            board = board.with_islands(board.islands.without(stone))
        return Position(board, seats, supports.without(stone), planks, pawns, reserves, supply + 1)

    def with_plank(self, span: str, plank: Plank) -> "Position":
        """A plank from its owner's reserve on a span."""
        board, seats, supports, planks, pawns, reserves, supply = self
        a, b = ends(span)
        supports = supports.merged({a: inserted(supports[a], span), b: inserted(supports[b], span)})
        if plank.owner != WOOD:
            reserves = reserves.set(plank.owner, removed(reserves[plank.owner], plank.number))
        return Position(board, seats, supports, planks.set(span, plank), pawns, reserves, supply)

    def without_plank(self, span: str) -> "Position":
        """A plank back in its owner's reserve. Wood leaves the game."""
        board, seats, supports, planks, pawns, reserves, supply = self
        a, b = ends(span)
        supports = supports.merged({a: removed(supports[a], span), b: removed(supports[b], span)})
        owner, number = planks[span]
        if owner != WOOD:
            reserves = reserves.set(owner, inserted(reserves[owner], number))
        return Position(board, seats, supports, planks.without(span), pawns, reserves, supply)

    def with_pawn(self, colour: str, space: str) -> "Position":
        """A pawn on another space."""
        board, seats, supports, planks, pawns, reserves, supply = self
        if pawns[colour] == space:
            return self
        return Position(board, seats, supports, planks, pawns.set(colour, space), reserves, supply)

    def to_dict(self) -> dict[str, Any]:
        """The pieces as plain data, ready for JSON."""
        return {
            "pawns": dict(self.pawns),
            "stones": list(self.stones),
            "planks": {span: list(self.planks[span]) for span in in_order(self.planks)},
            "reserves": {colour: list(numbers) for colour, numbers in self.reserves.items()},
            "supply": self.supply,
        }

    def walk_graph(self) -> "nx.Graph[str]":
        """A networkx graph of the spaces, joined where one step leads from one to the other."""
        from rd_widgets.graphs import walk_graph

        return walk_graph(self)

    def build_graph(self) -> "nx.Graph[str]":
        """A networkx graph of the villages and islands, joined where a plank lies or could lie."""
        from rd_widgets.graphs import build_graph

        return build_graph(self)

    def __repr__(self) -> str:
        return f"<Position {self.to_dict()}>"

    def _repr_svg_(self) -> str:
        from rd_widgets.drawing.svg import position_svg

        return position_svg(self)
