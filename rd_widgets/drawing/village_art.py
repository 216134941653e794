"""Small things of the village, each drawn round the origin and about 20 units wide."""

from rd_widgets.drawing import art
from rd_widgets.drawing.shapes import (
    Oval,
    Polygon,
    Polyline,
    Shapes,
    Text,
    around,
    placed,
    rectangle,
)
from rd_widgets.drawing.theme import COLOUR_STYLES, FAULT, INK, LIT, SCREEN, TIMBER, WHITE

PARCHMENT = "#fdf6e3"

_COATS = ("blue", "yellow", "green", "pink", "red")
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # the places of a square of nine


def coin() -> Shapes:
    return Oval(0, 0, 8, 8, "#f7c81e", "#8a6410"), rectangle(-2, -2, 2, 2, "#8a6410")


def villager(number: int) -> Shapes:
    """Neighbours in a row wear different coats."""
    return placed(art.pawn(_COATS[number % len(_COATS)])[2:5], (0, 8), 0.9)


def sack() -> Shapes:
    return (
        Polygon(((0, -3), (-4.5, -9), (4.5, -9)), "#d8c08a", TIMBER, 0.7),
        Oval(0, 2.5, 7.5, 7, "#d8c08a", TIMBER, 0.7),
    )


def lantern() -> Shapes:
    return (
        rectangle(-3, -9, 3, 9, INK),
        Oval(0, 0, 8, 7, COLOUR_STYLES["red"].paint, INK, 0.6),
        Oval(0, 0, 3, 6, LIT),
    )


def rock() -> Shapes:
    return (Polygon(around((9, 7, 9, 8, 7, 9, 8)), SCREEN.stone, "#4d5459", 0.8),)


def cross() -> Shapes:
    return tuple(Polyline(((-6, -y), (6, y)), FAULT, 3) for y in (6, -6))


def die(number: int) -> Shapes:
    """A number that no die has is written on it."""
    face = rectangle(-9, -9, 9, 9, WHITE, INK)
    if not 1 <= number <= len(_PIPS):
        return face, Text(0, 0, str(number)[:3], 9, FAULT)
    places = (divmod(int(each), 3) for each in _PIPS[number - 1])
    return face, *(Oval(5 * x - 5, 5 * y - 5, 1.7, 1.7, INK) for y, x in places)


def gate(*, is_open: bool) -> Shapes:
    reach = 6.5 if is_open else 0
    doors = (rectangle(s * reach, -6, s * 9, 9, SCREEN.wood, TIMBER, 0.5) for s in (-1, 1))
    posts = (rectangle(x - 1, -9, x + 1, 10, TIMBER) for x in (-9.5, 9.5))
    roof = Polygon(((-13, -8), (-8, -12), (8, -12), (13, -8)), SCREEN.thatch, INK, 0.4)
    return *doors, *posts, roof, *(() if is_open else (rectangle(-6, 0, 6, 2, INK),))
