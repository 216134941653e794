"""The search for the way to a goal that needs the fewest new pieces."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import combinations, count
from typing import Any, NamedTuple, Protocol

from rd_widgets.rules.frozen import removed
from rd_widgets.rules.names import ends, supports_of
from rd_widgets.rules.position import Position

PlankNumbers = tuple[int, ...]
Adjacency = Mapping[str, Mapping[str, Mapping[str, Any]]]  # of a build graph

_STEP_COST = 0.01  # of two ways that need as many pieces, the one with fewer steps wins


class PlankUse(Protocol):
    """How a player's planks get a pawn across. `first` are those it can lay at the start."""

    first: PlankNumbers

    def after(self, planks: PlankNumbers, span: str, to: str) -> list[PlankNumbers]:
        """For each way of crossing a span, the planks that can be laid next."""


class FromReserve:
    """Each plank of the reserve is laid once."""

    def __init__(self, position: Position, colour: str) -> None:
        self._position = position
        self.first = position.reserves[colour]

    def after(self, planks: PlankNumbers, span: str, to: str) -> list[PlankNumbers]:
        if span in self._position.planks:
            return [planks]
        return [removed(planks, n) for n in _reaching(self._position, planks, span)[:1]]


class LaidAgain:
    """Any of a colour's planks may be taken back and laid again, unless a pawn is on it."""

    def __init__(self, position: Position, colour: str) -> None:
        self._position = position
        start = position.pawns[colour]
        self._own = {
            span: plank.number
            for span, plank in position.planks.items()
            if plank.owner == colour and position.pawns_on(span) in ((), (colour,))
        }
        self._all = tuple(sorted([*position.reserves[colour], *self._own.values()]))
        self.first = removed(self._all, self._own[start]) if start in self._own else self._all

    def after(self, planks: PlankNumbers, span: str, to: str) -> list[PlankNumbers]:
        if span in self._position.planks and span not in self._own:
            return [self._all]
        steps_off = to in self._position.board.villages
        reaching = _reaching(self._position, planks, span)
        return [self._all if steps_off else removed(self._all, number) for number in reaching]


class LongestEverywhere:
    """As if a colour had any number of its longest plank."""

    def __init__(self, position: Position, colour: str) -> None:
        self._position = position
        laid = [plank.number for plank in position.planks.values() if plank.owner == colour]
        self.first: PlankNumbers = (max([*position.reserves[colour], *laid], default=0),)

    def after(self, planks: PlankNumbers, span: str, to: str) -> list[PlankNumbers]:
        is_crossed = span in self._position.planks or _reaching(self._position, planks, span)
        return [planks] if is_crossed else []


class PricedWay(NamedTuple):
    cost: float
    spans: tuple[str, ...]


class _WayStop(NamedTuple):
    """A support that the search has reached, and what is left there."""

    support: str
    planks: PlankNumbers
    stones: int
    has_room: bool = True  # for one more plank

    def is_as_good_as(self, other: "_WayStop") -> bool:
        has_as_much = self.stones >= other.stones and self.has_room >= other.has_room
        return has_as_much and set(self.planks).issuperset(other.planks)


class WaySearch:
    """The ways of one colour's pawn, with one use of its planks."""

    def __init__(self, position: Position, colour: str, graph: Adjacency, use: PlankUse) -> None:
        self._position, self._graph, self._use = position, graph, use
        self._starts = supports_of(position.pawns[colour])
        self._goal = position.seats[colour].goal

    def buildable(self) -> list[str] | None:
        """The cheapest way whose new planks can all lie on the board together.

        Where two of them cannot, the search is made again with each ban that would prevent it.
        """
        waiting: list[tuple[PricedWay, frozenset[str]]] = []
        tried: set[frozenset[str]] = set()
        bans: list[frozenset[str]] = [frozenset()]
        while True:
            for ban in bans:
                if ban not in tried and (found := self.cheapest(ban)):
                    heappush(waiting, (found, ban))
                tried.add(ban)
            if not waiting:
                return None
            way, ban = heappop(waiting)
            bans = [ban | {name} for name in next(self._bans_for_clashes(way.spans), ())]
            if not bans:
                return list(way.spans)

    def cheapest(self, banned: frozenset[str] = frozenset()) -> PricedWay | None:
        """Dijkstra's search. A `banned` span is not used, and a banned stone gets one new plank."""
        position, order = self._position, count()
        stoneless = len(position.board.islands) - len(position.stones)
        is_short = position.supply < stoneless  # or else counting stones would only slow it down
        waiting: list[tuple[float, int, _WayStop, tuple[str, ...]]] = [
            (0, next(order), _WayStop(start, self._use.first, position.supply), ())
            for start in self._starts
        ]
        reached: dict[str, list[_WayStop]] = {}
        while waiting:
            cost, _, stop, spans = heappop(waiting)
            here, planks, stones, has_room = stop
            if here == self._goal:
                return PricedWay(cost, spans)
            earlier = reached.setdefault(here, [])
            if any(each.is_as_good_as(stop) for each in earlier):
                continue
            earlier.append(stop)
            for there, edge in self._graph[here].items():
                span, needs_stone = edge["span"], there not in position.supports
                if span in banned or span in spans or needs_stone > stones:
                    continue
                is_return = there in banned and any(there in ends(each) for each in spans)
                if is_return or not (has_room or edge["laid"]):
                    continue
                total = cost + ((0 if edge["laid"] else 1 + needs_stone) + _STEP_COST)
                stones_left = stones - (needs_stone and is_short)
                for left in self._use.after(planks, span, there):
                    node = _WayStop(there, left, stones_left, edge["laid"] or there not in banned)
                    heappush(waiting, (total, next(order), node, (*spans, span)))
        return None

    def _bans_for_clashes(self, spans: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """For each pair of new planks of which the engine would refuse the second, what to ban."""
        position, most = self._position, self._position.rules.planks_per_stone
        new = [span for span in spans if span not in position.planks]
        for a, b in combinations(new, 2):
            for stone in set(ends(a)) & set(ends(b)) & position.board.islands.keys():
                if len(position.supports.get(stone, ())) + 2 > most:
                    yield (stone,)
            if b in position.board.crossings(a):
                yield a, b


def _reaching(position: Position, planks: PlankNumbers, span: str) -> list[int]:
    needs = position.board.spans[span].needs
    return [number for number in planks if number >= needs]
