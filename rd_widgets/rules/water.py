"""Where a stone may go on the open side: some 70,000 points, kept as the bits of one number."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import isqrt
from typing import Any

from rd_widgets.common.text import say
from rd_widgets.rules.geometry import CLEARANCE, SUPPORT_SPACING, Point, distance_squared, is_near
from rd_widgets.rules.position import Position

CENTRE = (200, 200)
RADIUS = 150

_SIDE = 2 * CENTRE[0] + 1


def is_in_river(point: Point) -> bool:
    """Whether a point is within the circle that stones may be put in."""
    return distance_squared(point, CENTRE) <= RADIUS**2


def pieces_too_close(position: Position, point: Point) -> tuple[str, ...]:
    """The stones, villages and planks that leave no room for a stone at a point."""
    return tuple(name for name, a, b, far in _zones(position) if is_near(point, a, b, far))


class OpenWater(Sequence[Point]):
    """The points where a stone may go, row by row. `in` and `random.choice` are both quick."""

    def __init__(self, position: Position) -> None:
        self._position = position

    def __contains__(self, point: object) -> bool:
        match point:
            case (int(x), int(y)) if isinstance(point, tuple):
                return is_in_river((x, y)) and not pieces_too_close(self._position, (x, y))
        return False

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __getitem__(self, index: Any) -> Any:
        ranks = range(len(self))[index]
        return self._nth(ranks) if isinstance(ranks, int) else [self._nth(n) for n in ranks]

    def __iter__(self) -> Iterator[Point]:
        for at, digit in enumerate(reversed(f"{self._bits:b}")):
            if digit == "1":
                yield at % _SIDE, at // _SIDE

    def __repr__(self) -> str:
        return say("position.open_water", points=len(self))

    @cached_property
    def _bits(self) -> int:
        taken = 0
        for _, a, b, distance in _zones(self._position):
            taken |= _points_near(a, b, distance)
        return _disc(CENTRE, RADIUS**2) & ~taken

    def _nth(self, rank: int) -> Point:
        after = len(self) - rank - 1
        at = bisect_left(
            range(_SIDE**2), True, key=lambda bit: (self._bits >> bit + 1).bit_count() <= after
        )
        return at % _SIDE, at // _SIDE


def _zones(position: Position) -> Iterator[tuple[str, Point, Point, int]]:
    """Each piece, with the segment and the distance round it that must stay clear."""
    for name, point in position.board.points.items():
        yield name, point, point, SUPPORT_SPACING
    for span in position.planks:
        yield span, *position.board.segment(span), CLEARANCE


@lru_cache(maxsize=64)
def _disc(centre: Point, radius_squared: int) -> int:
    """The points on or inside a circle."""
    (x, y), reach = centre, isqrt(radius_squared)
    bits = 0
    for rise in range(reach, -reach - 1, -1):
        run = isqrt(radius_squared - rise**2)
        bits = bits << _SIDE | (2 << x + run) - (1 << x - run)
    return bits << (y - reach) * _SIDE


@lru_cache(maxsize=256)
def _points_near(a: Point, b: Point, distance: int) -> int:
    """The zone round a segment. It is convex, so each row of it is one unbroken run."""
    if a == b:
        return _disc(a, distance**2 - 1)
    (top_x, top_y), (bottom_x, bottom_y) = sorted((a, b), key=lambda point: point[1])
    first_row = top_y - distance + 1
    bits = 0
    for y in range(first_row, bottom_y + distance):
        part = 0 if y <= top_y else 1 if y >= bottom_y else (y - top_y) / (bottom_y - top_y)
        inside = round(top_x + part * (bottom_x - top_x))

        def is_clear(x: int, y: int = y) -> bool:
            return not is_near((x, y), a, b, distance)

        left = inside - bisect_left(range(inside, -1, -1), True, key=is_clear) + 1
        right = inside + bisect_left(range(inside, _SIDE), True, key=is_clear)
        bits |= (1 << right) - (1 << left) << (y - first_row) * _SIDE
    return bits << first_row * _SIDE
