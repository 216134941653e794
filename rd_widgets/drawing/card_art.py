"""The picture on each card, and the sentence that says what it is for."""

import math

from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing import art
from rd_widgets.drawing.shapes import XY, Box, Polygon, Polyline, Shapes, placed
from rd_widgets.drawing.theme import FAULT, GUIDE
from rd_widgets.rules.position import WOOD
from rd_widgets.rules.switches import Rules, switch_sentence

CARD_BOX = Box(-20, -16, 40, 32)

_SWITCHES_OF_CARDS = {"plank": "misfit_plank", "plank2": "misfit_plank", "remove": "removed_plank"}


def purpose(card: str, rules: Rules) -> Message:
    """What a card does."""
    if card == "move2" and rules.move2 == "exactly two":
        return Message("card.purpose_exact_move2")
    name = _SWITCHES_OF_CARDS.get(card, "")
    change = switch_sentence(name, rules.changed[name]) if name in rules.changed else None
    usual = Message(f"card.purpose_{card}")
    return sentences(usual, change) if change else usual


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
            Polyline(((-9, -10), (9, 10)), FAULT, 4),
            Polyline(((9, -10), (-9, 10)), FAULT, 4),
        ),
        "dragon": placed(art.dragon(), (-1.5, 3), 0.72),
    }


def _arrow(*points: XY) -> Shapes:
    (before_x, before_y), (x, y) = points[-2:]
    head = Polygon(((-1, -6), (7, 0), (-1, 6)), GUIDE)
    return Polyline(points, GUIDE, 3.4), *placed(
        [head], (x, y), 1, math.atan2(y - before_y, x - before_x)
    )
