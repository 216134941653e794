"""A position: where every piece is. Its methods move pieces without asking whether they may."""

from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple, Self

from rd_widgets.rules.board import Board
from rd_widgets.rules.frozen import FrozenDict, inserted, make_tuple, removed
from rd_widgets.rules.geometry import PLANK_NUMBERS, Point
from rd_widgets.rules.names import ends, in_order
from rd_widgets.rules.switches import USUAL_RULES, Rules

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
    rules: Rules = USUAL_RULES

    @classmethod
    def empty(
        cls, board: Board, seats: Iterable[tuple[str, Seat]], rules: Rules = USUAL_RULES
    ) -> Self:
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
            rules=rules,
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
    # They build `type(self)`, so that a subclass lasts through a whole game.

    def with_stone(self, place: str | Point) -> Self:
        """A stone from the supply on an island or, on the open side, at a point."""
        board, seats, supports, planks, pawns, reserves, supply, rules = self
        name = self.stone_name(place)
        if not isinstance(place, str):
            board = board.with_islands(board.islands.set(name, place))
        supports = supports.set(name, ())
        return make_tuple(
            type(self), (board, seats, supports, planks, pawns, reserves, supply - 1, rules)
        )

    def without_stone(self, stone: str) -> Self:
        """A stone back in the supply."""
        board, seats, supports, planks, pawns, reserves, supply, rules = self
        if board.is_open:
            board = board.with_islands(board.islands.without(stone))
        supports = supports.without(stone)
        return make_tuple(
            type(self), (board, seats, supports, planks, pawns, reserves, supply + 1, rules)
        )

    def with_plank(self, span: str, plank: Plank) -> Self:
        """A plank from its owner's reserve on a span."""
        board, seats, supports, planks, pawns, reserves, supply, rules = self
        (a, b), (owner, number) = ends(span), plank
        supports = supports.merged({a: inserted(supports[a], span), b: inserted(supports[b], span)})
        if owner != WOOD:
            reserves = reserves.set(owner, removed(reserves[owner], number))
        planks = planks.set(span, plank)
        return make_tuple(
            type(self), (board, seats, supports, planks, pawns, reserves, supply, rules)
        )

    def without_plank(self, span: str, keeper: str | None = None) -> Self:
        """A plank in the `keeper`'s reserve, or else back in its owner's. Wood has no reserve."""
        board, seats, supports, planks, pawns, reserves, supply, rules = self
        a, b = ends(span)
        supports = supports.merged({a: removed(supports[a], span), b: removed(supports[b], span)})
        owner, number = planks[span]
        keeper = keeper or owner
        if keeper != WOOD and number not in reserves[keeper]:
            reserves = reserves.set(keeper, inserted(reserves[keeper], number))
        planks = planks.without(span)
        return make_tuple(
            type(self), (board, seats, supports, planks, pawns, reserves, supply, rules)
        )

    def with_reserve(self, colour: str, numbers: Iterable[int]) -> Self:
        """A colour with just these planks in its reserve."""
        return self._replace(reserves=self.reserves.set(colour, tuple(sorted(set(numbers)))))

    def with_pawn(self, colour: str, space: str) -> Self:
        """A pawn on another space."""
        board, seats, supports, planks, pawns, reserves, supply, rules = self
        if pawns[colour] == space:
            return self
        pawns = pawns.set(colour, space)
        return make_tuple(
            type(self), (board, seats, supports, planks, pawns, reserves, supply, rules)
        )

    def to_dict(self) -> dict[str, Any]:
        """The pieces as plain data, ready for JSON.

        >>> data = rd.load_puzzle("first-steps").position.to_dict()
        >>> data["pawns"], data["stones"]
        ({'red': 'west'}, ['A'])
        """
        return {
            "pawns": dict(self.pawns),
            "stones": list(self.stones),
            "planks": {span: list(self.planks[span]) for span in in_order(self.planks)},
            "reserves": {colour: list(numbers) for colour, numbers in self.reserves.items()},
            "supply": self.supply,
        }

    def __repr__(self) -> str:
        return f"<Position {self.to_dict()}>"
