"""A board: its villages and islands, and the spans between them, worked out once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress
from typing import NamedTuple

from rd_widgets.rules import geometry
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.geometry import PLANK_NUMBERS, Point
from rd_widgets.rules.names import ends, fold, in_order, is_span, span_name

_REACH = geometry.plank_length(PLANK_NUMBERS[-1])
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class Span(NamedTuple):
    """Two supports that some plank could join, and the lowest plank number that does."""

    a: str
    b: str
    needs: int


@dataclass(frozen=True)
class Board:
    """What is printed on the table. On the open side, the islands are the stones laid so far."""

    villages: FrozenDict[str, Point]
    islands: FrozenDict[str, Point]
    is_open: bool = False

    @classmethod
    def of(
        cls, villages: Mapping[str, Point], islands: Mapping[str, Point], *, is_open: bool = False
    ) -> "Board":
        """A board from plain dictionaries."""
        ordered = FrozenDict((name, islands[name]) for name in in_order(islands))
        return cls(FrozenDict(villages), ordered, is_open)

    @cached_property
    def points(self) -> FrozenDict[str, Point]:
        """Where each village and island is."""
        return FrozenDict(self.villages | self.islands)

    @cached_property
    def spans(self) -> FrozenDict[str, Span]:
        """Every span on which a plank could ever lie, by name."""
        points = self.points
        gaps: dict[str, dict[str, int]] = {name: {} for name in in_order(points)}
        for a, b in combinations(gaps, 2):
            if geometry.distance_squared(points[a], points[b]) <= _REACH**2:
                gaps[a][b] = gaps[b][a] = geometry.gap(points[a], points[b])
        # Supports are well apart, so whatever is in a span's way is in reach of both its ends.
        return FrozenDict(
            (span_name(a, b), Span(a, b, needs))
            for a, near in gaps.items()
            for b, gap in near.items()
            if a.casefold() < b.casefold()
            and (a in self.islands or b in self.islands)
            and (needs := geometry.shortest_plank(gap))
            and not any(
                geometry.is_near(points[other], points[a], points[b])
                for other in near.keys() & gaps[b].keys()
            )
        )

    @cached_property
    def span_sets(self) -> "SpanSets":
        """Tables for finding the legal spans quickly."""
        return SpanSets(self.spans, self.points)

    def find(self, name: str) -> str | None:
        """The board's own spelling of a village or island, whatever the letter case."""
        return self._by_folded_name.get(fold(name))

    def segment(self, span: str) -> tuple[Point, Point]:
        """Where the two ends of a span are."""
        a, b = ends(span)
        return self.points[a], self.points[b]

    def gap(self, span: str) -> int:
        """How wide a span is, rounded up."""
        return geometry.gap(*self.segment(span))

    def centre(self, place: str) -> tuple[float, float]:
        """The point of a support, or the middle of a span."""
        if not is_span(place):
            return self.points[place]
        (ax, ay), (bx, by) = self.segment(place)
        return (ax + bx) / 2, (ay + by) / 2

    def crossings(self, span: str) -> tuple[str, ...]:
        """The spans that cross this one."""
        sets = self.span_sets
        return tuple(other for other in sets.names(sets[span]) if other != span)

    def with_islands(self, islands: Mapping[str, Point]) -> "Board":
        """The same villages round other islands."""
        return Board.of(self.villages, islands, is_open=self.is_open)

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {fold(name): name for name in self.points}


class SpanSets(dict[str, int]):
    """Sets of a board's spans, as the bits of a number.

    `sets[span]` is what a plank there rules out: that span and all that cross it. These are worked
    out on first use, because the open side gets a new board with every stone.
    """

    def __init__(self, spans: Mapping[str, Span], points: Mapping[str, Point]) -> None:
        super().__init__()
        self._names = tuple(spans)
        self._segments = [(points[span.a], points[span.b]) for span in spans.values()]
        self.touching = dict.fromkeys(points, 0)
        self.within_reach = dict.fromkeys(PLANK_NUMBERS, 0)
        for index, span in enumerate(spans.values()):
            self.touching[span.a] |= 1 << index
            self.touching[span.b] |= 1 << index
            for number in PLANK_NUMBERS[span.needs - 1 :]:
                self.within_reach[number] |= 1 << index

    def __missing__(self, span: str) -> int:
        own = self._names.index(span)
        a, b = self._segments[own]
        self[span] = ruled_out = sum(
            1 << index
            for index, (c, d) in enumerate(self._segments)
            if index == own or geometry.crosses(a, b, c, d)
        )
        return ruled_out

    def names(self, bits: int) -> tuple[str, ...]:
        """The spans in a set, in the board's order."""
        return tuple(compress(self._names, bin(bits)[:1:-1].encode().translate(_DIGIT_VALUES)))
