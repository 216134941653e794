"""Things side by side on the river, each above its caption."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rd_widgets.drawing import art
from rd_widgets.drawing.shapes import Box, Shapes, placed, rectangle
from rd_widgets.drawing.svg import elements, svg_document
from rd_widgets.drawing.theme import SCREEN
from rd_widgets.drawing.things import TALL, THINGS, Focus, drawn, fitted

BOX = Box(0, 0, 520, 124)
NOT_YET = object()  # the value of a thing that is only hinted at, until it has one

_MARGIN, _TOP = 6, 4


class Exhibit(NamedTuple):
    thing: str  # a key of THINGS
    value: object
    caption: str = ""
    focus: Focus = Focus()


class Riverside:
    """Draws one picture after another, and each thing that stays the same only once."""

    def __init__(self) -> None:
        self._drawn: dict[object, str] = {}

    def svg(self, things: Sequence[Exhibit], pixels: int = 600) -> str:
        shares = [THINGS[each.thing].share for each in things]
        unit = (BOX.width - _MARGIN * (len(things) + 1)) / sum(shares)
        left, parts = float(_MARGIN), [_backdrop()]
        for each, share in zip(things, shares, strict=True):
            width = share * unit
            caption = elements([fitted(width / 2, TALL + 12, each.caption, 13, width)])
            inside = self._elements(each, width)
            parts.append(f'<g transform="translate({left:.1f} {_TOP})">{inside}{caption}</g>')
            left += width + _MARGIN
        label = ". ".join(filter(None, (each.caption for each in things)))
        return svg_document("".join(parts), BOX, pixels, label)

    def _elements(self, shown: Exhibit, width: float) -> str:
        if shown.value is NOT_YET:
            blank = self._elements(Exhibit(shown.thing, THINGS[shown.thing].blank), width)
            return f'<g opacity="0.35">{blank}</g>'
        key = shown.thing, repr(shown.value), shown.focus, width
        if key not in self._drawn:
            self._drawn[key] = elements(drawn(shown.thing, shown.value, shown.focus, width))
        return self._drawn[key]


@cache
def _backdrop() -> str:
    """It reaches beyond the box, to fill a space of another shape."""
    shore, right, bottom = _TOP + TALL + 4, 2 * BOX.width, 3 * BOX.height
    shapes: Shapes = (rectangle(-right, -bottom, right, shore, SCREEN.water),)
    for place in ((24, 14), (150, 96), (330, 10), (490, 88)):
        shapes += placed(art.ripple(), place)
    return elements((*shapes, rectangle(-right, shore, right, bottom, SCREEN.sand)))
