"""The glows, rings and dashed lines that point things out on a board."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rd_widgets.drawing.shapes import XY, Oval, Polyline, Shapes, Text, between
from rd_widgets.drawing.theme import FAULT, GUIDE, INK, LIT, WHITE
from rd_widgets.rules.board import Board
from rd_widgets.rules.names import is_span

_HANDLE_GAP = 17  # between the handles of two spans


class Highlight(NamedTuple):
    """Something pointed out: a support, a span or a point.

    An `option` is lit for clicking, a `glow` is a band of colour, and a `dash` is a thin line.
    """

    place: str | XY
    colour: str = LIT
    label: str = ""
    style: Literal["option", "glow", "dash"] = "glow"


def fault_highlights(places: Iterable[str]) -> tuple[Highlight, ...]:
    """Red highlights on the pieces that a refusal blames."""
    return tuple(Highlight(place, FAULT) for place in places)


def handles(board: Board, places: Iterable[str]) -> dict[str, XY]:
    """A point to label or click each place by. Those of crossing spans keep apart."""
    found: dict[str, XY] = {}
    for place in places:
        if is_span(place):
            spots = [between(*board.segment(place), part) for part in (0.5, 0.4, 0.6, 0.32, 0.68)]
            near = [at for at in found.values() if math.dist(at, spots[0]) < 2 * _HANDLE_GAP]
            found[place] = max(
                spots, key=lambda spot: min([_HANDLE_GAP, *(math.dist(spot, at) for at in near)])
            )
        else:
            found[place] = board.points[place]
    return found


def highlight_shapes(board: Board, highlights: tuple[Highlight, ...]) -> Shapes:
    """The shapes for some highlights, with the labels on top."""
    # Options come first, so that their handles are where the board's buttons are.
    ordered = sorted(highlights, key=lambda highlight: highlight.style != "option")
    named = (
        each.place
        for each in ordered
        if isinstance(each.place, str) and (each.label or each.style == "option")
    )
    spots = handles(board, dict.fromkeys(named))
    lines: Shapes = ()
    labels: Shapes = ()
    for highlight in reversed(ordered):
        place = highlight.place
        x, y = spots.get(place) or board.centre(place) if isinstance(place, str) else place
        if isinstance(place, str) and is_span(place):
            lines += _span_lines(*board.segment(place), highlight)
            labels += _handle(x, y, highlight)
        else:
            lines += _ring(x, y, highlight)
            labels += _handle(x + 11, y - 11, highlight) if highlight.label else ()
    return lines + labels


def _span_lines(a: XY, b: XY, highlight: Highlight) -> Shapes:
    inset = min(0.4, 10 / math.dist(a, b))
    points = between(a, b, inset), between(b, a, inset)
    if highlight.style == "dash":
        return (Polyline(points, highlight.colour, 0.9, dash=2.4),)
    if highlight.style == "option":
        return Polyline(points, INK + "cc", 4.2), Polyline(points, highlight.colour, 2.6)
    return (Polyline(points, highlight.colour + "80", 12),)


def _ring(x: float, y: float, highlight: Highlight) -> Shapes:
    if highlight.style == "dash":
        return (Oval(x, y, 12, 12, "", highlight.colour, 0.9),)
    return Oval(x, y, 13, 13, "", INK + "cc", 4.6), Oval(x, y, 13, 13, "", highlight.colour, 2.8)


def _handle(x: float, y: float, highlight: Highlight) -> Shapes:
    text = (Text(x, y, highlight.label, 7, INK),) if highlight.label else ()
    if highlight.style == "option":
        return Oval(x, y, 5, 5, highlight.colour, INK, 0.8), *text
    wide = 2.4 + 2 * len(highlight.label)
    return (Oval(x, y, wide, 4.4, WHITE, GUIDE, 0.6), *text) if text else ()
