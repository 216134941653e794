"""Positions and events drawn ahead of time, so that a browser can play them by itself.

Each thing is drawn once and is then known by its number, which keeps a long run small.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from typing import Generic, TypedDict, TypeVar

from rd_widgets.common.text.languages import language_changes
from rd_widgets.drawing import art, motion
from rd_widgets.drawing.motion import Glide
from rd_widgets.drawing.scene import pawn_spot, scene
from rd_widgets.drawing.shapes import XY, Box, Shape, Shapes, placed
from rd_widgets.drawing.svg import elements
from rd_widgets.rules import events as ev
from rd_widgets.rules.position import Position

T = TypeVar("T")

_GLIDE_FRAMES = 9  # the browser fills in those between
_EFFECT_FRAMES = 20

# A pupil runs many programs on one river, and they draw much the same things.
_elements = lru_cache(maxsize=2048)(elements)
_effect = lru_cache(maxsize=512)(motion.effect)
_scene = lru_cache(maxsize=256)(scene)
language_changes.add(_elements.cache_clear)


class Numbered(Generic[T]):
    """A list that has one item for each key."""

    def __init__(self) -> None:
        self.items: list[T] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, key: Hashable, make: Callable[[], T]) -> int:
        """Where the item for a key is. It is made only if the key is new."""
        if (found := self._numbers.get(key)) is None:
            self.items.append(make())
            found = self._numbers[key] = len(self.items) - 1
        return found


class Motion(TypedDict):
    """One event: a picture that stands still, and frames that are each a sprite and its offset."""

    seconds: float
    picture: int
    frames: list[tuple[int, float, float]]


class Flipbook:
    """`sprites` are pieces of SVG, and each of `pictures` lists sprites from back to front.

    `guides` gives the shapes that lie under the pieces in a position. They may change only with
    its planks. `left_out` and `numbers_wood` are for `scene`.
    """

    def __init__(
        self,
        box: Box,
        guides: Callable[[Position], Iterable[Shape]],
        left_out: frozenset[str],
        *,
        numbers_wood: bool = False,
    ) -> None:
        self._box, self._guides = box, guides
        self._scene = partial(_scene, box=box, numbers_wood=numbers_wood, left_out=left_out)
        self._guides_by_planks: dict[Hashable, list[int]] = {}
        self.sprites: Numbered[str] = Numbered()
        self.pictures: Numbered[list[int]] = Numbered()
        self.motions: Numbered[Motion] = Numbered()

    def picture(self, position: Position, moving: str | None = None, more: Shapes = ()) -> int:
        """All of a position but its water and islands, and the pawn of a `moving` colour."""

        def draw() -> list[int]:
            *_, built, front = self._scene(position, moving=moving)
            if position.planks not in self._guides_by_planks:
                self._guides_by_planks[position.planks] = self._sprites(self._guides(position))
            return self._guides_by_planks[position.planks] + self._sprites((*built, *more, *front))

        return self.pictures.number((position, moving, more), draw)

    def last_fall(self, fell: ev.Fell, before: Position, water: XY) -> int:
        """A motion in which a pawn falls and stays in the water."""
        start = pawn_spot(before, fell.colour)
        frames = self._frames(partial(motion.splash, fell.colour, start, water))
        still = self.picture(before, fell.colour)
        falling = Motion(seconds=motion.seconds(fell), picture=still, frames=frames)
        return self.motions.number((fell, water), lambda: falling)

    def motion(self, before: Position, event: ev.Event) -> int:
        """An event that happens in the position `before`."""
        return self.motions.number((before, event), partial(self._draw_motion, before, event))

    def _draw_motion(self, before: Position, event: ev.Event) -> Motion:
        if piece := motion.glide(before, event) or self._dragon(event):
            sprite = self._sprite(piece.shapes)
            offsets = map(piece.offset, _parts(_GLIDE_FRAMES))
            frames = [(sprite, round(x, 1), round(y, 1)) for x, y in offsets]
        else:
            frames = self._frames(partial(_effect, before, event, box=self._box))
        still = self.picture(*motion.backdrop(before, event))
        return Motion(seconds=motion.seconds(event), picture=still, frames=frames)

    def _frames(self, draw: Callable[[float], Shapes]) -> list[tuple[int, float, float]]:
        return [(self._sprite(draw(part)), 0, 0) for part in _parts(_EFFECT_FRAMES)]

    def _dragon(self, event: ev.Event) -> Glide | None:
        """It keeps its wings still: a run may meet a dragon at every step."""
        if not isinstance(event, ev.Cancelled | ev.DragonMissed):
            return None
        target = event.colour if isinstance(event, ev.Cancelled) else event.target
        spot, cancels = pawn_spot(event.after, target), isinstance(event, ev.Cancelled)
        flight = partial(motion.dragon_spot, spot, self._box, cancels=cancels)
        return Glide(placed(art.dragon(), (0, 0), 1.15), flight)

    def _sprites(self, shapes: Iterable[Shape]) -> list[int]:
        """One for each shape, which is one element in the browser."""
        return [self._sprite((shape,)) for shape in shapes]

    def _sprite(self, shapes: Shapes) -> int:
        return self.sprites.number(shapes, partial(_elements, shapes))


def _parts(count: int) -> list[float]:
    return [index / (count - 1) for index in range(count)]
