"""Events in motion: the scene part of the way through a placing, a walk, a splash or a dragon."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, assert_never

from rd_widgets.common.text import say
from rd_widgets.drawing import art
from rd_widgets.drawing.scene import Scene, laid_plank, pawn_spot, scene
from rd_widgets.drawing.shapes import XY, Box, Oval, Polygon, Shapes, Text, around, between, placed
from rd_widgets.drawing.theme import COLOUR_STYLES, FAULT, WHITE
from rd_widgets.rules import events as ev
from rd_widgets.rules.names import ends, is_span
from rd_widgets.rules.position import Position

STEP_SECONDS = 0.5


def seconds(event: ev.Event) -> float:
    """How long an event takes at normal speed."""
    match event:
        case ev.Revealed():
            return 0.2
        case (
            ev.StonePlaced() | ev.StoneRemoved() | ev.PlankLaid() | ev.PlankRemoved() | ev.Wasted()
        ):
            return STEP_SECONDS
        case ev.Moved(path=path):
            return STEP_SECONDS * (len(path) - 1)
        case ev.DragonMissed():
            return 1.0
        case ev.Won():
            return 1.2
        case ev.Fell() | ev.Cancelled():
            return 1.3
        case _:
            assert_never(event)


class Glide(NamedTuple):
    """Some shapes that move without changing. `offset` says how far, at each part of an event."""

    shapes: Shapes
    offset: Callable[[float], XY]


def in_motion(before: Position, event: ev.Event, part: float, box: Box) -> Scene:
    """The scene when `part` of an event has happened, from 0 to 1."""
    position, moving = backdrop(before, event)
    still = scene(position, box=box, moving=moving)
    return still._replace(front=still.front + effect(before, event, part, box))


def backdrop(before: Position, event: ev.Event) -> tuple[Position, str | None]:
    """The position that stands still during an event, and the colour whose pawn does not."""
    is_placing = isinstance(event, ev.StonePlaced | ev.PlankLaid)
    moving = event.colour if isinstance(event, ev.Moved | ev.Fell) else None
    return before if is_placing else event.after, moving


def glide(before: Position, event: ev.Event) -> Glide | None:
    """The piece that an event puts down, lifts or walks, if it is that kind of event."""
    after = event.after
    match event:
        case ev.StonePlaced(stone=stone):
            return Glide(placed(art.stone(stone), after.board.points[stone]), _lowering)
        case ev.StoneRemoved(stone=stone):
            return Glide(placed(art.stone(stone), before.board.points[stone]), _lifting)
        case ev.PlankLaid(span=span):
            return Glide(laid_plank(*after.board.segment(span), after.planks[span]), _lowering)
        case ev.PlankRemoved(span=span, plank=plank):
            return Glide(laid_plank(*after.board.segment(span), plank), _lifting)
        case ev.Moved():
            return Glide(art.pawn(event.colour), partial(_walking, before, event))
    return None


def effect(before: Position, event: ev.Event, part: float, box: Box) -> Shapes:
    """All that is in motion when `part` of an event has happened."""
    if piece := glide(before, event):
        return placed(piece.shapes, piece.offset(part))
    after = event.after
    match event:
        case ev.Fell(colour=colour):
            return _fall(colour, pawn_spot(before, colour), pawn_spot(after, colour), part)
        case ev.Cancelled(colour=target):
            return _dragon_flight(pawn_spot(after, target), box, part, cancels=True)
        case ev.DragonMissed(target=target):
            return _dragon_flight(pawn_spot(after, target), box, part, cancels=False)
        case ev.Wasted(colour=colour):
            x, y = pawn_spot(after, colour)
            return (Text(x, y - 24 - 6 * part, say("picture.wasted"), 8, FAULT, WHITE),)
        case ev.Won(colour=colour):
            return _confetti(pawn_spot(after, colour), part)
    return ()


def dragon_spot(target: XY, box: Box, part: float, *, cancels: bool) -> XY:
    """The dragon comes in from the left, slows down by its target, and flies on."""
    away = (2 * part - 1) ** 3
    height = (10 if cancels else 34) + abs(away) * 50
    return target[0] - 30 + away * box.width * 0.7, target[1] - height


def _lifting(part: float) -> XY:
    return 0, -34 * part**2


def _lowering(part: float) -> XY:
    return _lifting(1 - part)


def _walking(before: Position, event: ev.Moved, part: float) -> XY:
    start, end = pawn_spot(before, event.colour), pawn_spot(event.after, event.colour)
    if event.card == "jump":
        x, y = between(start, end, part)
        return x, y - 30 * math.sin(math.pi * part)
    corners = [start]
    for here, there in zip(event.path, event.path[1:], strict=False):
        if is_span(here) and is_span(there):
            corners += [before.board.centre(end) for end in ends(here) if end in ends(there)]
        corners.append(before.board.centre(there))
    corners[-1] = end
    progress = part * (len(corners) - 1)
    leg = min(int(progress), len(corners) - 2)
    x, y = between(corners[leg], corners[leg + 1], progress - leg)
    return x, y - 3 * abs(math.sin(math.tau * progress))


def _fall(colour: str, start: XY, home: XY, part: float) -> Shapes:
    back = placed(art.pawn(colour), home, (part - 0.65) / 0.35) if part > 0.685 else ()
    return *splash(colour, start, (start[0] + 6, start[1] + 20), part), *back


def splash(colour: str, start: XY, water: XY, part: float) -> Shapes:
    """A pawn tumbles from `start` into the `water`."""
    x, y = water
    if part < 0.3:
        fallen = part / 0.3
        return placed(art.pawn(colour), between(start, (x, y), fallen**2), 1 - 0.3 * fallen, fallen)
    spread = (part - 0.3) / 0.7
    rings = (
        Oval(x, y, r, r / 2, "", WHITE, 2 - 1.6 * spread) for r in (4 + 9 * spread, 7 + 18 * spread)
    )
    rise = 16 * math.sin(math.pi * spread)
    drops = (Oval(x + 6 * n * spread, y - rise + 2 * abs(n), 1.4, 2, WHITE) for n in range(-2, 3))
    return *rings, *drops, Text(x, y + 13, say("picture.splash"), 8, "#15455f", WHITE)


def _dragon_flight(target: XY, box: Box, part: float, *, cancels: bool) -> Shapes:
    at = dragon_spot(target, box, part, cancels=cancels)
    cross = (
        (Text(target[0], target[1] - 27, "✕", 14, FAULT, WHITE),) if cancels and part > 0.45 else ()
    )
    return placed(art.dragon(math.sin(part * 25)), at, 1.15) + cross


def _confetti(at: XY, part: float) -> Shapes:
    rng = random.Random(0)
    shapes: Shapes = ()
    for style, (x, y) in zip([*COLOUR_STYLES.values()] * 3, around([1] * 18), strict=True):
        flown = rng.uniform(25, 55) * math.sqrt(part)
        spot = at[0] + x * flown, at[1] - 12 + y * flown + 16 * part**2
        shapes += placed([Polygon(style.emblem, style.paint, WHITE, 0.2)], spot, 3.2, 6 * part * x)
    return shapes
