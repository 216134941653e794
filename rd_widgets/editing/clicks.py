"""What a click on the board means."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from rd_widgets.drawing.scene import house_spot
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import Point, is_near

_SUPPORT_RADIUS = 12
_VILLAGE_RADIUS = 28  # round the house: takes in its flag and name, where no span is nearer
_SPAN_RADII = (2, 4, 6, 9)


class Click(NamedTuple):
    """A point on the board, and the lit option that was there, if any."""

    point: Point
    place: str | None = None

    def locate(self, board: Board, *spans: Iterable[str]) -> str | None:
        """The support or span that was meant. Groups of `spans` are tried in the order given."""
        if self.place:
            return self.place
        distance, support = min((math.dist(self.point, at), n) for n, at in board.points.items())
        if distance <= _SUPPORT_RADIUS:
            return support
        for group in spans:
            segments = [(span, *board.segment(span)) for span in group]
            for radius in _SPAN_RADII:
                for span, a, b in segments:
                    if is_near(self.point, a, b, radius):
                        return span
        houses = ((math.dist(self.point, house_spot(board, n)), n) for n in board.villages)
        distance, village = min(houses, default=(math.inf, None))
        return village if distance <= _VILLAGE_RADIUS else None
