"""What a click on the board means."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rd_widgets.drawing.scene import house_spot
from rd_widgets.drawing.shapes import XY
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import Point
from rd_widgets.rules.names import is_span
from rd_widgets.rules.position import Position

_SUPPORT_RADIUS = 12
_VILLAGE_RADIUS = 28  # round the house: takes in its flag and name, where no span is nearer
_SPAN_RADIUS = 9


class ClickZone(NamedTuple):
    """The points within `radius` of a place. For a support, `a` and `b` are the same."""

    place: str
    a: XY
    b: XY
    radius: int

    def distance(self, point: Point) -> float:
        (ax, ay), (bx, by), (x, y) = self.a, self.b, point
        run, rise = bx - ax, by - ay
        along = ((x - ax) * run + (y - ay) * rise) / (run**2 + rise**2 or 1)
        part = min(max(along, 0), 1)
        return math.dist(point, (ax + part * run, ay + part * rise))


class Click(NamedTuple):
    """A point on the board, and the lit option that was there, if any."""

    point: Point
    place: str | None = None

    def locate(self, board: Board, *spans: Iterable[str]) -> str | None:
        """The support or span that was meant. Groups of `spans` are tried in the order given."""
        if self.place:
            return self.place
        for group in _zones(board, spans):
            near = [(far, z.place) for z in group if (far := z.distance(self.point)) <= z.radius]
            if near:
                return min(near)[1]
        return None


def zones_round_options(position: Position, lit: Collection[str]) -> list[list[ClickZone]]:
    """What the browser needs to tell which option is under the mouse, as `locate` would."""
    gaps = [place for place in lit if is_span(place) and place not in position.planks]
    return _zones(position.board, [gaps or position.planks]) if lit else []


def _zones(board: Board, spans: Sequence[Iterable[str]]) -> list[list[ClickZone]]:
    """A click means the nearest place of the first group that has one within its radius."""
    houses = {name: house_spot(board, name) for name in board.villages}
    return [
        [ClickZone(name, at, at, _SUPPORT_RADIUS) for name, at in board.points.items()],
        *([ClickZone(s, *board.segment(s), _SPAN_RADIUS) for s in group] for group in spans),
        [ClickZone(name, at, at, _VILLAGE_RADIUS) for name, at in houses.items()],
    ]
