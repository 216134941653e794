"""Colours and emblems. Each player's colour has a shape too, for those who cannot see colours."""

from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.drawing.shapes import XY, around

FONT = "'Trebuchet MS', 'Segoe UI', 'DejaVu Sans', sans-serif"

INK = "#26211c"
WHITE = "#ffffff"
TIMBER = "#5f3f1d"
SHADOW = "#0b2a3a40"
LIT = "#ffe14d"  # a legal option
FAULT = "#e0162b"  # what stands in the way
GUIDE = "#15455f"  # measurements and graphs
WHAT_IF = "#ead9ff"  # behind the switches that are on
WHAT_IF_BAR = "#c7a1f5"  # in a chart


class Scenery(NamedTuple):
    """The colours of everything that belongs to no player."""

    water: str
    ripple: str
    sand: str
    shore: str
    grass: str
    stone: str
    wood: str
    grain: str
    thatch: str


SCREEN = Scenery(
    water="#62b4d1",
    ripple="#93d0e4",
    sand="#f1dda4",
    shore="#c9ab68",
    grass="#8cba62",
    stone="#aab0b5",
    wood="#d9a566",
    grain="#a87338",
    thatch="#bf9a52",
)
PAPER = Scenery(
    water=WHITE,
    ripple="#e4e4e4",
    sand=WHITE,
    shore="#555555",
    grass="#f0f0f0",
    stone="#b8b8b8",
    wood="#ececec",
    grain="#999999",
    thatch="#cccccc",
)


class ColourStyle(NamedTuple):
    """How one colour's pieces look."""

    paint: str
    lettering: str  # legible on the paint
    symbol: str
    emblem: tuple[XY, ...]  # the symbol as an outline of radius 1


_HEART = ((0, -0.45), (0.35, -0.9), (0.8, -0.85), (1, -0.35), (0.75, 0.25), (0, 1))

COLOUR_STYLES = {
    "pink": ColourStyle("#f58fc0", INK, "♥", (*_HEART, *((-x, y) for x, y in _HEART[-2:0:-1]))),
    "yellow": ColourStyle("#f7c81e", INK, "★", around([1.2, 0.52] * 5)),
    "red": ColourStyle("#cf2f26", WHITE, "▲", ((0, -1), (1.05, 0.8), (-1.05, 0.8))),
    "black": ColourStyle("#33363d", WHITE, "■", around([1.1] * 4, turn=0.785)),
    "blue": ColourStyle("#1f56c4", WHITE, "●", around([0.9] * 14)),
    "green": ColourStyle("#1e7d3c", WHITE, "◆", around([1.15, 0.85] * 2)),
}


def colour_label(colour: str) -> Message:
    """A colour's symbol and name: `▲ Red`."""
    return Message("picture.colour_label", symbol=COLOUR_STYLES[colour].symbol, colour=colour)


def chip(colour: str) -> Markup:
    """A colour's name and symbol on its paint."""
    return tag("span", colour_label(colour), css=f"rd-chip rd-{colour}")
