"""The picture and the words on each card."""

import math

from rd_widgets.drawing import art
from rd_widgets.drawing.shapes import XY, Box, Line, Polygon, Shapes, placed
from rd_widgets.drawing.theme import FAULT, GUIDE
from rd_widgets.rules.position import WOOD

CARD_BOX = Box(-20, -16, 40, 32)

PURPOSES = {
    "stone": "Put down a stone.",
    "stone2": "Put down two stones.",
    "plank": "Lay one of your planks across a gap.",
    "plank2": "Lay two of your planks.",
    "move": "Take one step. If you cannot, you fall in and go home.",
    "move2": "Take one or two steps. If you cannot, you fall in.",
    "jump": "Jump over a pawn next to you. If you cannot, you fall in.",
    "remove": "Take away a plank that nobody is on, or a stone with no plank.",
    "dragon": "Cancel the card that this colour plays in the same slot.",
}


def card_pictures() -> dict[str, Shapes]:
    """Each card's picture, by its name."""
    board = art.plank(30, WOOD)
    arc = tuple((x, -13 + x * x / 11) for x in range(-15, 16, 3))
    return {
        "stone": placed(art.stone("A"), (0, 0), 1.3),
        "stone2": placed(art.stone("B"), (-8, -4)) + placed(art.stone("C"), (8, 4)),
        "plank": placed(board, (0, 0), 1.15, -0.4),
        "plank2": placed(board, (-2, -6), 1, -0.3) + placed(board, (2, 6), 1, -0.3),
        "move": _arrow((-12, 0), (7, 0)),
        "move2": _arrow((-16, 0), (-7, 0)) + _arrow((3, 0), (11, 0)),
        "jump": placed(art.pawn("blue"), (0, 12), 0.9) + _arrow(*arc),
        "remove": (
            *placed(board, (0, 0), 1.1, -0.2),
            Line(((-9, -10), (9, 10)), FAULT, 4),
            Line(((9, -10), (-9, 10)), FAULT, 4),
        ),
        "dragon": placed(art.dragon(), (-1.5, 3), 0.72),
    }


def _arrow(*points: XY) -> Shapes:
    (before_x, before_y), (x, y) = points[-2:]
    head = Polygon(((-1, -6), (7, 0), (-1, 6)), GUIDE)
    return Line(points, GUIDE, 3.4), *placed(
        [head], (x, y), 1, math.atan2(y - before_y, x - before_x)
    )
