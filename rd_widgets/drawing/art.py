"""The pieces and the scenery, each drawn round the origin in the board's own units."""

import math
import random
from functools import lru_cache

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
from rd_widgets.drawing.theme import COLOUR_STYLES, INK, LIT, SCREEN, SHADOW, TIMBER, WHITE, Scenery

_SCALES, _WING, _FIRE = "#7b2fa8", "#b877e0", "#ff8c1a"


def blob(radius: float, seed: str, corners: int = 24) -> Polygon:
    """An uneven round outline that is always the same for one seed."""
    rng = random.Random(seed)
    waves = [(lobes, rng.uniform(0.03, 0.07), rng.uniform(0, math.tau)) for lobes in (2, 3, 5)]
    return Polygon(
        around(
            radius * (1 + sum(h * math.sin(k * math.tau * n / corners + at) for k, h, at in waves))
            for n in range(corners)
        )
    )


def island(name: str, scenery: Scenery = SCREEN, radius: float = 11.5) -> Shapes:
    """A patch of sand with shallow water round it."""
    return (
        blob(radius + 3, name)._replace(fill=scenery.ripple),
        blob(radius, name)._replace(fill=scenery.sand, stroke=scenery.shore, width=0.7),
    )


@lru_cache(maxsize=256)
def stone(name: str, scenery: Scenery = SCREEN) -> Shapes:
    """A grey boulder."""
    outline = blob(8.6, f"stone {name}", corners=9)
    return (
        *placed([outline._replace(fill=SHADOW)], (0.8, 1.5)),
        outline._replace(fill=scenery.stone, stroke="#4d5459", width=0.8),
        *placed([outline._replace(fill="#ffffff55")], (-1.2, -1.6), 0.62),
    )


def plank(length: float, owner: str, scenery: Scenery = SCREEN) -> Shapes:
    """A grained board along the x axis, with its owner's paint on both ends."""
    end = length / 2
    shapes: Shapes = (
        rectangle(-end, -4, end, 4, scenery.wood, TIMBER, 0.8),
        Polyline(((-end + 2, -1.8), (-end * 0.2, -1.3), (end * 0.55, -2)), scenery.grain, 0.5),
        Polyline(((-end * 0.6, 1.9), (end * 0.1, 1.3), (end - 2, 1.7)), scenery.grain, 0.5),
    )
    if owner in COLOUR_STYLES:
        paint = COLOUR_STYLES[owner].paint
        shapes += tuple(rectangle(x - 1.2, -4, x + 1.2, 4, paint) for x in (3.5 - end, end - 3.5))
    return shapes


def plank_badge(owner: str, number: int) -> Shapes:
    """A plank's number, with its owner's emblem."""
    if owner not in COLOUR_STYLES:
        return Oval(0, 0, 4.4, 4.4, "#fbf1dc", TIMBER, 0.6), Text(0, 0, str(number), 7.5, INK)
    style = COLOUR_STYLES[owner]
    return (
        Oval(0, 0, 7.4, 4.9, style.paint, WHITE, 0.7),
        *emblem(owner, (-3, 0), 2.2),
        Text(2.6, 0, str(number), 7.5, style.lettering),
    )


def emblem(colour: str, at: tuple[float, float], radius: float) -> Shapes:
    """A colour's own shape, to go on its paint."""
    style = COLOUR_STYLES[colour]
    return placed([Polygon(style.emblem, style.lettering)], at, radius)


@lru_cache(maxsize=8)
def pawn(colour: str) -> Shapes:
    """A villager in a straw hat, standing on the origin."""
    coat = ((-3, -11), (3, -11), (6.2, 0.5), (3.5, 2.2), (-3.5, 2.2), (-6.2, 0.5))
    return (
        Oval(0.6, 1.8, 7.4, 3, SHADOW),
        Polygon(coat, "", WHITE, 2.4),
        Polygon(coat, COLOUR_STYLES[colour].paint, INK, 0.7),
        Oval(0, -12.6, 3.6, 3.6, COLOUR_STYLES[colour].paint, INK, 0.7),
        Polygon(((0, -20), (7, -13.8), (0, -13), (-7, -13.8)), "#f6e3a8", INK, 0.7),
        *emblem(colour, (0, -3.4), 2.8),
    )


def swimmer(colour: str) -> Shapes:
    """A pawn in the water, with only its head and hat above the origin."""
    head_and_hat = pawn(colour)[3:5]
    rings = (Oval(0, 1, radius, radius / 2.4, "", WHITE, 1) for radius in (6, 10.5))
    return *rings, *placed(head_and_hat, (0, 11))


def heading_arrow() -> Shapes:
    """The way that a pawn faces. It points along the x axis, away from a stone on the origin."""
    upper = ((9, -2), (15, -2), (15, -5.5))
    outline = (*upper, (23, 0), *((x, -y) for x, y in reversed(upper)))
    return Polygon(outline, "", WHITE, 2.4), Polygon(outline, LIT, INK, 0.8)


def house(owner: str | None, scenery: Scenery = SCREEN) -> Shapes:
    """A house on stilts. The roof is painted for the colour that lives there."""
    roof = COLOUR_STYLES[owner].paint if owner else scenery.thatch
    return (
        *(Polyline(((x, 4), (x, 11)), TIMBER, 1.3) for x in (-7.5, 0, 7.5)),
        Polyline(((-7.5, 10), (0, 5), (7.5, 10)), TIMBER, 0.6),
        rectangle(-8, -5, 8, 4, scenery.wood, TIMBER, 0.7),
        rectangle(-5.5, -2, -1.5, 4, TIMBER),
        rectangle(1.8, -2, 5.4, 1, "#fff3c4", TIMBER, 0.5),
        Polyline(((-10.5, 4.4), (10.5, 4.4)), TIMBER, 1.4),
        Polygon(((-13, -4), (-7, -9), (-5, -14), (5, -14), (7, -9), (13, -4)), roof, INK, 0.7),
        *(emblem(owner, (0, -8.8), 2.9) if owner else ()),
    )


def jetty(scenery: Scenery = SCREEN) -> Shapes:
    """The landing stage of a village, where planks end and pawns stand."""
    return (
        Oval(0, 0, 9, 9, scenery.wood, TIMBER, 0.9),
        *(
            Polyline(((-half, y), (half, y)), scenery.grain, 0.5)
            for y, half in ((-5.4, 6.6), (-1.8, 8.3), (1.8, 8.3), (5.4, 6.6))
        ),
    )


def flag(colour: str) -> Shapes:
    """The flag that marks a colour's goal, planted on the origin."""
    cloth = ((0, -17), (12, -17), (9.5, -12.8), (12, -8.6), (0, -8.6))
    return (
        Polyline(((0, 0), (0, -17.5)), TIMBER, 1),
        Polygon(cloth, COLOUR_STYLES[colour].paint, INK, 0.6),
        *emblem(colour, (4.8, -12.8), 2.4),
    )


def ripple(scenery: Scenery = SCREEN) -> Shapes:
    """A small wave."""
    points = tuple((x, 1.1 * math.sin(x * 0.7)) for x in range(-8, 9))
    return (Polyline(points, scenery.ripple, 0.9),)


def dragon(flap: float = 0) -> Shapes:
    """A river dragon that faces right and breathes fire. `flap` beats its wing, from -1 to 1."""
    spine = tuple((x, 4.5 * math.sin(x / 4.2 + 2.2)) for x in range(-20, 9, 2))
    lift = 4 * flap
    return (
        Polygon(((-25, -7), (-18, -4), (-22, 2)), _WING, INK, 0.6),
        Polyline(spine, INK, 6.2),
        Polyline(spine, _SCALES, 5),
        Polyline(spine[1:], _WING, 1.2, dash=1.5),
        Polygon(
            ((0, 2), (-1, -16 + lift), (-6, -11 + lift), (-13, -13 + lift), (-7, 1)),
            _WING,
            INK,
            0.6,
        ),
        Polygon(((16, -3), (27, -7), (24, -3), (29, -1), (24, 0.5), (26, 4)), _FIRE),
        Polygon(((7, -7), (3, -13), (10, -8)), "#f6e3a8", INK, 0.5),
        Polygon(((5, -5), (9, -8.5), (19, -6), (13, -3), (18, 0), (8, 0.5)), _SCALES, INK, 0.6),
        Oval(10.6, -5.6, 1.3, 1.3, WHITE),
        Oval(11, -5.6, 0.6, 0.6, INK),
    )
