"""A run or a game as one SVG file that plays by itself, again and again, with no script."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rd_widgets.common.text import Wording
from rd_widgets.drawing.flipbook import Flipbook
from rd_widgets.drawing.scene import scene
from rd_widgets.drawing.svg import (
    WIDTH,
    caption_strip,
    elements,
    fitted_width,
    rules_strip,
    svg_document,
)
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.position import Position

_FIRST_PAUSE, _SLOT_PAUSE, _LAST_PAUSE = 1.0, 0.5, 3.0  # seconds
_CAPTION_LINES = 3

Seconds = tuple[float, float]  # from, until


class _Shot(NamedTuple):
    """A stretch of the film. Its `frames` are each a sprite and its offset."""

    seconds: float
    picture: int
    frames: Sequence[tuple[int, float, float]]
    caption: str


def animated_svg(start: Position, events: Sequence[Event], ending: Wording) -> str:
    """Each piece is written once, with the times at which it shows.

    A viewer that cannot animate shows the last position, with `ending` under it.
    """
    box, river, *_ = scene(start)
    width = fitted_width(box, WIDTH)
    book = Flipbook(box, lambda _: (), frozenset(), numbers_wood=True)
    shots = list(_shots(book, start, events, str(ending)))
    notice, box = rules_strip(start, box, width)

    standing: dict[int, list[Seconds]] = defaultdict(list)
    moving: dict[int, list[Seconds]] = defaultdict(list)
    offsets: dict[int, list[tuple[float, float, float]]] = defaultdict(list)
    captions: dict[str, list[Seconds]] = defaultdict(list)
    now = 0.0
    for seconds, picture, frames, caption in shots:
        for sprite in book.pictures.items[picture]:
            _add(standing[sprite], now, now + seconds)
        _add(captions[caption], now, now + seconds)
        for index, (sprite, x, y) in enumerate(frames):
            step = seconds / len(frames)
            _add(moving[sprite], now + index * step, now + (index + 1) * step)
            offsets[sprite].append((now + index * step, x, y))
        for sprite, x, y in frames[-1:]:  # or it would set off towards where it next shows
            offsets[sprite].append((now + seconds, x, y))
        now += seconds

    total, sprites, parts = now, book.sprites.items, [elements(river)]
    for times, alike in groupby(_back_to_front(book), standing.__getitem__):
        parts.append(_shown(times, total, "".join(sprites[sprite] for sprite in alike)))
    for sprite, times in moving.items():
        parts.append(_shown(times, total, _sliding(offsets[sprite], total) + sprites[sprite]))
    parts.append(elements(notice))
    for caption, times in captions.items():
        strip, whole = caption_strip(box, width, caption, _CAPTION_LINES)
        parts.append(_shown(times, total, elements(strip)))
    return svg_document("".join(parts), whole, width, ending)


def _shots(
    book: Flipbook, position: Position, events: Sequence[Event], ending: str
) -> Iterator[_Shot]:
    yield _Shot(_FIRST_PAUSE, book.picture(position), (), "")
    for event in events:
        caption = str(narrate(event))
        if isinstance(event, Revealed):
            yield _Shot(_SLOT_PAUSE, book.picture(position), (), caption)
            continue
        motion = book.motions.items[book.motion(position, event)]
        frames = [frame for frame in motion["frames"] if book.sprites.items[frame[0]]]
        position = event.after
        yield _Shot(motion["seconds"], motion["picture"], frames, caption)
        yield _Shot(motion["seconds"] / 2, book.picture(position), (), caption)
    yield _Shot(_LAST_PAUSE, book.picture(position), (), ending)


def _back_to_front(book: Flipbook) -> list[int]:
    """One order for the sprites of all the pictures: a new one goes just above its neighbour."""
    order: list[int] = []
    known: set[int] = set()
    for sprites in book.pictures.items:
        for below, sprite in zip([None, *sprites], sprites, strict=False):
            if sprite not in known:
                known.add(sprite)
                order.insert(0 if below is None else order.index(below) + 1, sprite)
    return order


def _add(times: list[Seconds], begin: float, end: float) -> None:
    if times and begin - times[-1][1] < 1e-6:
        begin = times.pop()[0]
    times.append((begin, end))


def _shown(times: list[Seconds], total: float, inside: str) -> str:
    if times == [(0, total)]:
        return inside
    changes = [(0.0, "none")]
    for begin, end in times:
        changes += [(begin, "inline"), (end, "none")]
    at_the_end = "inline" if times[-1][1] == total else "none"
    steps = f'<animate attributeName="display" calcMode="discrete" {_timing(changes, total)}/>'
    return f'<g display="{at_the_end}">{steps}{inside}</g>'


def _sliding(offsets: list[tuple[float, float, float]], total: float) -> str:
    if not any(x or y for _, x, y in offsets):
        return ""
    changes = [(when, f"{x:g} {y:g}") for when, x, y in offsets]
    changes = [(0, changes[0][1]), *changes, (total, changes[-1][1])]
    return (
        f'<animateTransform attributeName="transform" type="translate" {_timing(changes, total)}/>'
    )


def _timing(changes: list[tuple[float, str]], total: float) -> str:
    times = ";".join(f"{when / total:.6f}".rstrip("0").rstrip(".") for when, _ in changes)
    values = ";".join(value for _, value in changes)
    return f'keyTimes="{times}" values="{values}" dur="{total:.2f}s" repeatCount="indefinite"'
