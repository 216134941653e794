"""The animals, boats and buildings of the missions' stories, each drawn round the origin."""

import math

from rd_widgets.drawing import art
from rd_widgets.drawing.shapes import (
    XY,
    Oval,
    Polygon,
    Polyline,
    Shapes,
    Text,
    around,
    placed,
    rectangle,
)
from rd_widgets.drawing.theme import INK, LIT, SCREEN, SHADOW, TIMBER, WHITE

_RED, _CREAM, _GLASS = "#d8452f", "#fbf1dc", "#fff3c4"
_LEAF, _DARK_LEAF, _PINK, _BLUE = "#4f9a4a", "#2f7040", "#f58fc0", "#2f6fb5"


def _cut(fill: str, *points: XY) -> Polygon:
    return Polygon(points, fill, INK, 0.6)


def _block(left: float, top: float, right: float, bottom: float, fill: str) -> Polygon:
    return rectangle(left, top, right, bottom, fill, INK, 0.6)


def _wake(half: float, y: float) -> Oval:
    return Oval(0, y, half, half / 5 + 1, SCREEN.ripple)


def crocodile() -> Shapes:
    """Asleep, with its teeth showing."""
    hide = "#4c8a3c"
    back = (_cut(_DARK_LEAF, (x - 2, -3), (x, -6.5), (x + 2, -3)) for x in (-10, -6, -2))
    teeth = (Polygon(((x - 1, 0.2), (x, 2.4), (x + 1, 0.2)), WHITE) for x in (9, 12, 15, 18))
    top = ((-22, -3), (-15, -1), (-11, -3.6), (1, -3.8), (4, -6.5), (7.5, -6), (9, -3), (17, -2.4))
    return (
        _wake(23, 3),
        *back,
        _cut(hide, *top, (19, -4), (21, -2), (20.5, 3), (-12, 3.5), (-18, 1.5)),
        Polyline(((5, 0), (20.5, 0.2)), INK, 0.6),
        *teeth,
        Polyline(((4.3, -4), (5.6, -3.1), (7, -4)), INK, 0.7),
        Text(11, -10, "z", 6, WHITE),
        Text(16, -14, "z", 8, WHITE),
    )


def goat() -> Shapes:
    legs = (Polyline(((x, 1), (x, 8)), TIMBER, 1.3) for x in (-6, -3.5, 2, 4.5))
    return (
        Oval(0, 8, 9, 2, SHADOW),
        *legs,
        _cut(WHITE, (-7, -2), (-10.5, -6), (-6, -4)),
        Oval(-1, -0.5, 7.5, 4.2, WHITE, INK, 0.6),
        Oval(-3, -1.5, 2.6, 1.9, SCREEN.grain),
        Polyline(((6.5, -9), (5, -12.5), (2, -13)), TIMBER, 1.2),
        _cut(_CREAM, (9, -4), (9.6, 0.5), (11, -4)),
        _cut(WHITE, (3, -2), (4.5, -8), (8, -9.5), (12.5, -5.5), (11.5, -3.6), (7.5, -4), (6, 0)),
        _cut(SCREEN.grain, (5.5, -8), (1.5, -7.5), (4.5, -6)),
        Oval(8.3, -7, 0.7, 0.7, INK),
    )


def fish() -> Shapes:
    gold = "#ff9f40"
    body = (_cut(gold, (-4, 0), (-10, -4), (-9, 4)), Oval(0, 0, 6, 3.2, gold, INK, 0.6))
    return Oval(0, 3, 12, 3.5, "", WHITE, 0.7), *body, Oval(3.2, -0.7, 0.7, 0.7, INK)


def ship() -> Shapes:
    def sail(x: float, top: float, width: float) -> Shapes:
        cloth = _cut(_RED, (x - 3, top + 2), (x + width * 0.7, top), (x + width, -2), (x - 4, -2))
        ribs = (Polyline(((x - 3, y), (x + width * 0.8, y - 1)), INK, 0.4) for y in (-7, -12))
        return cloth, *ribs, Polyline(((x, 3), (x, top - 3)), TIMBER, 1.2)

    hull = _cut("#8a5a2b", (-25, -3), (-15, -2), (-14, 2), (16, 2), (26, -2), (18, 11), (-19, 11))
    holes = (Oval(x, 6.3, 1.3, 1.3, _GLASS, INK, 0.4) for x in range(-12, 13, 6))
    return _wake(27, 11), *sail(-9, -21, 12), *sail(9, -16, 11), hull, *holes


def boat() -> Shapes:
    return (
        _wake(14, 6),
        Polyline(((0, 2), (0, -14)), TIMBER, 1),
        _cut(WHITE, (1, -13), (10, -1), (1, -1)),
        _cut(LIT, (-1, -10), (-7, -1), (-1, -1)),
        _cut(_BLUE, (-12, 1), (13, 1), (8, 6), (-9, 6)),
    )


def driftwood() -> Shapes:
    """A broken plank, which the water has carried off."""
    board = _cut(SCREEN.wood, (-12, -3), (9, -3), (6, -1), (12, 0.5), (7, 1.5), (9, 3), (-12, 3))
    return _wake(15, 2), *placed([board], (0, 0), 0.9, -0.3)


def ice_floe() -> Shapes:
    edge = ((-13, 0), (-6, -6), (6, -5), (13, 0), (5, 5), (-7, 4))
    return *placed([Polygon(edge, "#bfe3f2")], (0, 2.5)), Polygon(edge, WHITE, "#bfe3f2", 0.6)


def whirlpool() -> Shapes:
    turns = tuple((n * 0.42 * math.cos(n / 2.5), n * 0.3 * math.sin(n / 2.5)) for n in range(42))
    return Oval(0, 0, 21, 15, "#4a9bbd"), Oval(0, 0, 13, 9, "#2f7ca3"), Polyline(turns, WHITE, 0.8)


def lily() -> Shapes:
    pad = Polygon(((0, 0), *((x, y * 0.55) for x, y in around([6] * 12)[1:])), "#6db86b")
    return pad, Polygon(tuple((x + 2, y) for x, y in around([2.6, 1.2] * 5)), "#fbd0e4")


def tree() -> Shapes:
    return (
        Oval(1, 8, 8, 2.4, SHADOW),
        Polyline(((0, 8), (0, 0)), TIMBER, 2.2),
        *placed([art.blob(8.5, "tree", 14)._replace(fill=_DARK_LEAF)], (0, -4)),
        Oval(-1.6, -5.8, 5.4, 4.8, _LEAF),
    )


def flowers() -> Shapes:
    shapes: Shapes = ()
    for x, y, colour in (
        (-9, -1, _PINK),
        (-1, -6, LIT),
        (8, -2, _RED),
        (-3, 4, WHITE),
        (5, 5, LIT),
    ):
        petals = Polygon(around([3.6, 3.2, 1.6] * 5), colour, INK, 0.3)
        stalk = Polyline(((0, 0), (0, 7)), _DARK_LEAF, 1)
        shapes += placed((stalk, petals, Oval(0, 0, 1.1, 1.1, TIMBER)), (x, y))
    return shapes


def rice() -> Shapes:
    tufts = (
        Polyline(((x - 2, y - 4), (x, y), (x, y - 5), (x, y), (x + 2, y - 4)), _DARK_LEAF, 0.8)
        for y in (-3, 3, 9)
        for x in (-10, -3.5, 3.5, 10)
    )
    return Polygon(((-13, -8), (13, -8), (16, 11), (-16, 11)), "#bfe0b0", TIMBER, 1.2), *tufts


def baskets() -> Shapes:
    weave = (Polyline(((-3.6, y), (3.6, y)), SCREEN.grain, 0.6) for y in (-6, -2, 2, 6))
    one: Shapes = (
        Oval(0, -10, 3.8, 3, _RED),
        _cut(SCREEN.sand, (-5, -10), (5, -10), (3, 9), (-3, 9)),
        *weave,
    )
    return *placed(one, (-8, 1), 0.9), *placed(one, (8, 1), 0.8), *placed(one, (0, 2))


def rope() -> Shapes:
    coil = ((n * 0.26 * math.cos(n / 2.4), n * 0.16 * math.sin(n / 2.4)) for n in range(6, 48))
    line = (*coil, (17, 9))
    return Polyline(line, TIMBER, 2.6), Polyline(line, SCREEN.sand, 1.6)


def firewood() -> Shapes:
    ends = ((-8, 6), (0, 6), (8, 6), (-4, -1), (4, -1), (0, -8))
    log = (Oval(0, 0, 4, 4, SCREEN.wood, TIMBER, 1), Oval(0, 0, 1.8, 1.8, "", SCREEN.grain, 0.6))
    return tuple(shape for at in ends for shape in placed(log, at))


def thieves() -> Shapes:
    masked = (*art.pawn("black")[:5], Polyline(((-3, -11.8), (3, -11.8)), WHITE, 1))
    one = (Oval(-7, -5, 4.5, 5, SCREEN.thatch, INK, 0.6), *masked)
    return *placed(one, (-6, 6), 0.9), *placed(one, (9, 10), 0.9)


def market() -> Shapes:
    stripes = (
        _cut(WHITE if n % 2 else _RED, (x * 0.8, -15), (x * 0.8 + 4, -15), (x + 5, -7), (x, -7))
        for n, x in enumerate(range(-15, 15, 5))
    )
    goods = zip(range(-9, 10, 6), (LIT, _RED, _LEAF, "#ff9f40"), strict=True)
    return (
        *(Polyline(((x, -7), (x, 10)), TIMBER, 1.3) for x in (-13, 13)),
        *(Oval(x, 1, 2.8, 2.6, colour, INK, 0.4) for x, colour in goods),
        _block(-13, 2, 13, 9, SCREEN.wood),
        *stripes,
    )


def _hall(wall: str, roof: str) -> Shapes:
    return (
        _block(-14, -4, 14, 10, wall),
        _cut(roof, (-17, -4), (-12, -12), (12, -12), (17, -4)),
        _block(-3, 1, 3, 10, TIMBER),
        *(_block(x - 2.5, -1, x + 2.5, 4, _GLASS) for x in (-8.5, 8.5)),
    )


def school() -> Shapes:
    tower = (_block(-4.5, -18, 4.5, -6, _CREAM), _cut(_BLUE, (-6.5, -18), (0, -24), (6.5, -18)))
    clock = (
        Oval(0, -12, 3.2, 3.2, WHITE, INK, 0.6),
        Polyline(((0, -14), (0, -12), (2, -12)), INK, 0.6),
    )
    return *_hall(_CREAM, _BLUE), *tower, *clock


def doctor() -> Shapes:
    cross = (Polyline(((-3, -11), (3, -11)), _LEAF, 2), Polyline(((0, -14), (0, -8)), _LEAF, 2))
    return *_hall(WHITE, _LEAF), Oval(0, -11, 6, 6, WHITE, INK, 0.6), *cross


def bakery() -> Shapes:
    cuts = (Polyline(((x - 1, -11), (x + 1, -14.5)), _CREAM, 1) for x in (-4, 0, 4))
    return *_hall("#f6d9b0", _RED), Oval(0, -12.5, 9, 4, "#d08a38", INK, 0.6), *cuts


def shop() -> Shapes:
    """It sells planks, which lean on its wall."""
    stock = (placed(art.plank(34 - n * 5, ""), (10 + n * 4, 1 + n), 0.6, 1.35) for n in range(3))
    return *placed(_hall(_CREAM, "#8e63c4"), (-3, 0), 0.9), *(s for each in stock for s in each)


def farm() -> Shapes:
    return (
        _cut(_RED, (-13, 10), (-13, -5), (-9, -13), (-2, -17), (5, -13), (9, -5), (9, 10)),
        rectangle(-7, -1, 3, 10, "", WHITE, 1),
        Polyline(((-7, -1), (3, 10), (3, -1), (-7, 10)), WHITE, 0.8),
        Oval(-2, -8, 2.2, 2.2, _GLASS, INK, 0.5),
        _cut("#f0cb5a", (7, 11), (9, 3), (13, 0), (17, 3), (19, 11)),
    )


def mill() -> Shapes:
    vane = (_block(3, -4, 16, 0, WHITE), Polyline(((0, 0), (16, 0)), TIMBER, 1))
    vanes = (s for n in range(4) for s in placed(vane, (0, -9), 1, 0.6 + n * math.pi / 2))
    tower = _cut(SCREEN.wood, (-8, 11), (-5, -9), (0, -14), (5, -9), (8, 11))
    return tower, _block(-2, 4, 2, 11, TIMBER), *vanes, Oval(0, -9, 1.5, 1.5, TIMBER)


def lighthouse() -> Shapes:
    return (
        *(Polygon(((0, -17), (x, -23), (x, -11)), "#ffe14daa") for x in (-24, 24)),
        _cut(WHITE, (-7, 11), (-4, -13), (4, -13), (7, 11)),
        _cut(_RED, (-6.4, 6), (-5.7, 1), (5.7, 1), (6.4, 6)),
        _cut(_RED, (-5.1, -4), (-4.5, -9), (4.5, -9), (5.1, -4)),
        _block(-3, -20, 3, -13, LIT),
        _cut(_RED, (-5, -20), (0, -24), (5, -20)),
    )


def _between_poles(*shapes: Polygon | Oval | Polyline) -> Shapes:
    return *(Polyline(((x, -16), (x, 10)), TIMBER, 1.4) for x in (-15, 15)), *shapes


def party() -> Shapes:
    string = tuple((x, -10 - x * x / 45) for x in range(-15, 16, 5))
    colours = (_RED, LIT, _PINK, LIT, _RED)
    hung = zip(string[1:-1], colours, strict=True)
    lanterns = (Oval(x, y + 3.5, 2.3, 3, colour, INK, 0.5) for (x, y), colour in hung)
    cake = (_block(-7, 4, 7, 10, _PINK), _block(-4, 0, 4, 4, WHITE))
    return _between_poles(Polyline(string, INK, 0.6), *lanterns, *cake)


def race() -> Shapes:
    squares = (
        rectangle(x, y, x + 5, y + 5, INK if (x + y) % 2 else WHITE)
        for x in range(-15, 15, 5)
        for y in (-16, -11)
    )
    return _between_poles(*squares)


def signpost(pointing: XY, word: str) -> Shapes:
    """A painted arrow on a round board, which nobody could take for a plank."""
    arrow = Polygon(((-6, -2), (1, -2), (1, -5), (7, 0), (1, 5), (1, 2), (-6, 2)), WHITE)
    return (
        Oval(0, 16, 6, 2, "", WHITE, 0.8),
        Polyline(((0, 8), (0, 16)), TIMBER, 2),
        Oval(0, 0, 10, 10, _BLUE, WHITE, 1.4),
        *placed([arrow], (0, 0), 1, math.atan2(pointing[1], pointing[0])),
        Text(14 + 2.8 * len(word), 0, word, 10, _BLUE, WHITE),
    )
