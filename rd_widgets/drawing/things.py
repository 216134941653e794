"""A value as a thing on the river: a number as coins, a list as planks, a 2D list as a map."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeGuard

from rd_widgets.drawing import art, story_art, village_art
from rd_widgets.drawing.shapes import (
    Oval,
    Polygon,
    Polyline,
    Shape,
    Shapes,
    Text,
    placed,
    rectangle,
)
from rd_widgets.drawing.theme import GUIDE, INK, LIT, SCREEN, TIMBER, WHITE
from rd_widgets.drawing.village_art import PARCHMENT

TALL = 100  # every thing is drawn in a space this high, from the origin rightwards and down
FERRY_SEATS = 8

_MOST_COUNTED, _MOST_ITEMS, _MOST_SQUARES, _MOST_LINES = 30, 32, 12, 7
_LETTER = 0.68  # how wide one is, for its size
_IN_A_ROW = 5  # where there is a choice, since fives are easy to count
_FADED = "#62b4d1c8"


class Focus(NamedTuple):
    """What a program is doing with a collection. A place is an index or a key for each level."""

    lit: frozenset[tuple[object, ...]] = frozenset()
    pointers: tuple[tuple[str, tuple[object, ...]], ...] = ()  # a variable's name, and its place
    first: int | None = None  # items outside `first` to `last` are out of the search
    last: int | None = None


class Thing(NamedTuple):
    """`draw` gives None for a value of the wrong sort."""

    draw: Callable[[object, Focus, float], Shapes | None]
    share: int  # of the picture's width, beside other things
    blank: object  # the value that hints at what is to come
    is_number: bool = False


def drawn(name: str, value: object, focus: Focus, width: float) -> Shapes:
    """A value that does not suit the thing, such as "12" for coins, is written on a note."""
    shapes = THINGS[name].draw(value, focus, width)
    return _board(repr(value), width, PARCHMENT) if shapes is None else shapes


def fitted(x: float, y: float, text: str, size: float, room: float, colour: str = INK) -> Text:
    """As large as fits, up to `size`. It is cut where it would be too small to read."""
    most = max(2, int(room / _LETTER / 6))
    text = text if len(text) <= most else f"{text[: most - 1]}…"
    return Text(x, y, text, min(size, room / _LETTER / max(1, len(text))), colour)


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e15


def _is_row(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, list | tuple)


def _boat() -> Shapes:
    return placed(story_art.boat(), (0, 3), 0.72)


def _fish() -> Shapes:
    return placed(story_art.fish()[1:], (2, 0), 1.1)


# Numbers.


def _counted(icon: Callable[[int], Shapes], value: object, _: Focus, width: float) -> Shapes | None:
    if not _is_number(value) or value < 0:
        return None
    return _heap(icon, min(round(value, 1), _MOST_COUNTED + 1), width)


@cache
def _heap(icon: Callable[[int], Shapes], amount: float, width: float) -> Shapes:
    """Part of one is drawn smaller, and dots stand for all after the thirtieth."""
    count = math.ceil(amount)
    columns = max(range(1, 11), key=lambda n: (_cell(n, count, width), n == _IN_A_ROW, n))
    cell, rows = _cell(columns, count, width), math.ceil(count / columns)
    left, top = (width - cell * (min(count, columns) - 1)) / 2, (TALL - cell * (rows - 1)) / 2
    shapes: Shapes = ()
    for at in range(count):
        one = icon(at) if at < _MOST_COUNTED else (Text(0, -3, "…", 20, INK),)
        place = left + at % columns * cell, top + at // columns * cell
        shapes += placed(one, place, cell / 21 * math.sqrt(min(1, amount - at)))
    return shapes


def _cell(columns: int, count: int, width: float) -> float:
    return min(40, width / columns, TALL / max(1, math.ceil(count / columns)))


def _alike(icon: Callable[[], Shapes]) -> Thing:
    return Thing(partial(_counted, lambda _: icon()), 2, 1, is_number=True)


def _ferry(value: object, _: Focus, width: float) -> Shapes | None:
    """Whoever has no seat is in the water."""
    if not _is_number(value) or value < 0:
        return None
    count, shapes = int(value), list[Shapes]()
    for seat in range(FERRY_SEATS):
        x = 17 * seat - 59.5
        shapes.append((rectangle(x - 6, -5, x + 6, 0, TIMBER),))
        shapes.append(placed(village_art.villager(seat), (x, -13), 1.1) if seat < count else ())
    shapes.append(
        (
            Polygon(
                ((-80, -5), (-68, 0), (68, 0), (80, -5), (64, 16), (-64, 16)), SCREEN.wood, TIMBER
            ),
        )
    )
    for extra in range(min(count - FERRY_SEATS, 6)):
        shapes.append(placed(art.swimmer("yellow"), (24 * extra - 60, 32)))
    return placed(
        (each for part in shapes for each in part), (width / 2, 52), min(1.35, width / 165)
    )


def _dice(value: object, _: Focus, width: float) -> Shapes | None:
    throws = value[-6:] if _is_row(value) else [value]
    numbers = [int(each) for each in throws if _is_number(each) and each == int(each)]
    if len(numbers) < len(throws):
        return None
    cell = min(52, width / max(1, len(numbers)))
    left = (width - cell * (len(numbers) - 1)) / 2
    dice = (
        placed(village_art.die(n), (left + at * cell, 50), cell / 21)
        for at, n in enumerate(numbers)
    )
    return tuple(shape for each in dice for shape in each)


def _gate(value: object, _: Focus, width: float) -> Shapes | None:
    if not isinstance(value, bool):
        return None
    sand = Oval(0, 9, 14, 2.6, SCREEN.sand, SCREEN.shore, 0.3)
    return placed((sand, *village_art.gate(is_open=value)), (width / 2, 54), min(3.6, width / 28))


# Texts.


def _board(text: str, width: float, paint: str, middle: float = 45) -> Shapes:
    lines = textwrap.wrap(text[:200], max(6, int(width / 8)), max_lines=3, placeholder="…") or [""]
    half_width = min(width / 2 - 2, max(map(len, lines)) * 4.2 + 10)
    top = middle - 7.5 * len(lines)
    return (
        rectangle(
            width / 2 - half_width,
            top - 5,
            width / 2 + half_width,
            2 * middle - top + 5,
            paint,
            TIMBER,
        ),
        *(
            fitted(width / 2, top + 15 * at + 7.5, line, 13, width - 10)
            for at, line in enumerate(lines)
        ),
    )


def _sign(value: object, _: Focus, width: float) -> Shapes:
    post = rectangle(width / 2 - 3, 40, width / 2 + 3, 92, TIMBER)
    sand = Oval(width / 2, 91, 24, 7, SCREEN.sand, SCREEN.shore)
    return sand, post, *_board(str(value), width, "#f0cf9c", 38)


def _speaker(figure: Shapes, value: object, _: Focus, width: float) -> Shapes:
    x = width / 2
    tail = Polygon(((x + 4, 34), (x + 18, 34), (x + 9, 60)), WHITE, TIMBER)
    return *placed(figure, (x - 4, 82), 1.5), tail, *_board(str(value), width, WHITE, 28)


def _book(value: object, focus: Focus, width: float) -> Shapes | None:
    """The last lines, since a file grows at its end."""
    lines = value.splitlines() if isinstance(value, str) else value
    if not _is_row(lines):
        return None
    shown = ["…", *lines[1 - _MOST_LINES :]] if len(lines) > _MOST_LINES else lines
    step = min(18, 92 / max(1, len(shown)))
    left, right = max(2, width / 2 - 95), min(width - 2, width / 2 + 95)
    return (
        rectangle(left, 1, right, 99, PARCHMENT, TIMBER),
        rectangle(left, 1, left + 6, 99, "#8c2f26"),
        *(
            fitted(width / 2 + 3, 4 + step * (at + 0.5), str(line), 0.82 * step, right - left - 12)
            for at, line in enumerate(shown)
        ),
    )


# Collections.

_Item = Callable[[object, float, str], Shapes]  # one of a width and a paint, standing on the origin


def _row(items: Sequence[object], focus: Focus, width: float, item: _Item, widest: float) -> Shapes:
    """Each with its index below it, and below that any variables that point at it."""
    shown = [*items[: _MOST_ITEMS - 1], "…"] if len(items) > _MOST_ITEMS else items
    cell = min(widest, width / (len(shown) + 1))
    left = (width - cell * (len(shown) - 1)) / 2
    shapes: Shapes = (rectangle(left - cell * 0.7, 68, width - left + cell * 0.7, 71, TIMBER),)
    for at, value in enumerate(shown):
        x, paint = left + at * cell, LIT if (at,) in focus.lit else ""
        shapes += placed(item(value, cell, paint), (x, 68))
        shapes += (fitted(x, 78, str(at), 11, cell, GUIDE),)
        if at < (focus.first or 0) or (focus.last is not None and at > focus.last):
            shapes += (rectangle(x - cell / 2, 0, x + cell / 2, 67.5, _FADED),)
    return *shapes, *_pointers(focus, len(shown), left, cell, width)


def _pointers(focus: Focus, count: int, left: float, cell: float, width: float) -> Iterator[Shape]:
    """Names that would overlap are moved apart."""
    labels = [
        (left + at * cell, " ".join(names))
        for at in range(-1, count + 1)
        if (names := sorted({name for name, place in focus.pointers if place == (at,)}))
    ]
    free, needed = 0.0, sum(7 * len(words) + 5 for _, words in labels)
    for x, words in labels:
        room = 7 * len(words) + 5
        start = min(max(x - room / 2, free), width - needed)
        free, needed = start + room, needed - room
        yield Polygon(((x, 83), (x - 4, 89), (x + 4, 89)), LIT, INK, 0.7)
        yield Text(start + room / 2, 95, words, 11, INK, WHITE)


def _crate(value: object, cell: float, paint: str, wood: str = SCREEN.wood) -> Shapes:
    half = cell / 2 - 0.8
    box = rectangle(-half, -32, half, 0, paint or wood, TIMBER, 0.8)
    return box, fitted(0, -16, str(value), 15, cell - 3)


def _crates(value: object, focus: Focus, width: float) -> Shapes | None:
    if not _is_row(value):
        return None
    longest = max((len(str(each)) for each in value), default=0)
    return _row(value, focus, width, _crate, max(34, 9 * longest + 10))


def _letters(value: object, focus: Focus, width: float) -> Shapes | None:
    tile = partial(_crate, wood=PARCHMENT)
    return _row(value, focus, width, tile, 30) if isinstance(value, str) else None


def _planks(value: object, focus: Focus, width: float) -> Shapes | None:
    if not _is_row(value) or len(lengths := list(filter(_is_number, value))) < len(value):
        return None
    longest = max((1, *lengths))

    def plank(length: object, cell: float, paint: str) -> Shapes:
        top = -5 - 50 * max(0, length) / longest if _is_number(length) else 0
        half = cell * 0.36
        return (
            rectangle(-half, top, half, 0, paint or SCREEN.wood, TIMBER, 0.8),
            Polyline(((-half / 3, top + 3), (half / 4, -3)), SCREEN.grain, 0.6),
            fitted(0, top - 7, str(length), 13, cell),
        )

    return _row(value, focus, width, plank, 42)


def _stall(value: object, focus: Focus, width: float) -> Shapes | None:
    """Each key is a label, with its value in the crate below."""
    if not isinstance(value, dict):
        return None
    entries = list(value.items())
    entries = [*entries[:7], ("…", "…")] if len(entries) > 8 else entries
    cell = min(70, (width - 8) / max(1, len(entries)))
    half = max(30, cell * len(entries) / 2) + 2
    left, stripe = width / 2 - half, half / 4
    shapes: Shapes = (
        *(rectangle(x - 1, 10, x + 1, 92, TIMBER) for x in (left, width - left)),
        *(
            rectangle(
                left + n * stripe,
                6,
                left + (n + 1) * stripe,
                22,
                ("#cf2f26", WHITE)[n % 2],
                INK,
                0.5,
            )
            for n in range(8)
        ),
        rectangle(left, 84, width - left, 89, TIMBER),
    )
    for at, (key, held) in enumerate(entries):
        x = width / 2 + cell * (at - (len(entries) - 1) / 2)
        paint = LIT if (key,) in focus.lit else ""
        shapes += (
            rectangle(x - cell / 2 + 1, 32, x + cell / 2 - 1, 49, paint or PARCHMENT, TIMBER, 0.6),
        )
        shapes += (
            fitted(x, 40.5, str(key), 11, cell - 4),
            *placed(_crate(held, cell, paint), (x, 84)),
        )
    return shapes


def _records(value: object, focus: Focus, width: float) -> Shapes | None:
    """A card for each dictionary of a list."""
    if not _is_row(value) or not all(isinstance(each, dict) for each in value):
        return None

    def card(record: object, cell: float, paint: str) -> Shapes:
        fields = list(record.items())[:3] if isinstance(record, dict) else []
        return (
            rectangle(1 - cell / 2, -44, cell / 2 - 1, 0, paint or PARCHMENT, TIMBER, 0.8),
            *placed(village_art.villager(len(str(record))), (0, -55), 1.1),
            *(
                fitted(0, 13 * at - 35, f"{key}: {held}", 10, cell - 4)
                for at, (key, held) in enumerate(fields)
            ),
        )

    return _row(value, focus, width, card, 96)


_ON_A_MAP: dict[str, Callable[[], Shapes]] = {
    "#": village_art.rock,
    "T": lambda: placed(story_art.tree(), (0, 1), 0.8),
    "X": village_art.cross,
    "B": _boat,
    "F": _fish,
    "H": lambda: placed(art.house(None), (0, 1), 0.7),
    "D": lambda: placed(art.dragon(), (-1, 2), 0.4),
    "=": lambda: art.plank(20, ""),
    ".": tuple,
    "~": lambda: placed(art.ripple(), (0, 0), 0.8),
}
_IN_WATER = frozenset("~#BF=")


@cache
def _square(sign: str) -> Shapes:
    ground = "#4aa3c4" if sign in _IN_WATER or sign not in _ON_A_MAP else SCREEN.sand
    figure = _ON_A_MAP[sign]() if sign in _ON_A_MAP else (fitted(0, 0, sign, 13, 19, WHITE),)
    return rectangle(-10, -10, 10, 10, ground, SCREEN.ripple, 0.5), *figure


def _map(value: object, focus: Focus, width: float) -> Shapes | None:
    if not _is_row(value):
        return None
    rows = [row[:_MOST_SQUARES] for row in value if _is_row(row) or isinstance(row, str)]
    return tuple(_squares(rows[:_MOST_SQUARES], focus, width)) if len(rows) == len(value) else None


def _squares(rows: Sequence[Sequence[object]], focus: Focus, width: float) -> Iterator[Shape]:
    columns = max(map(len, rows), default=0)
    cell = min(44, (TALL - 10) / max(1, len(rows)), (width - 12) / max(1, columns))
    left, top = (width + 10 - cell * (columns - 1)) / 2, 10 + cell / 2
    yield from (Text(left + at * cell, 4, str(at), 9, GUIDE) for at in range(columns))
    rings: list[Shape] = []
    for y, row in enumerate(rows):
        yield Text(left - cell / 2 - 6, top + y * cell, str(y), 9, GUIDE)
        for x, sign in enumerate(row):
            place = left + x * cell, top + y * cell
            yield from placed(_square(str(sign)[:8]), place, cell / 20)
            if (y, x) in focus.lit or (y,) in focus.lit or (y, x) in dict(focus.pointers).values():
                rings += placed([rectangle(-9, -9, 9, 9, "", LIT, 2)], place, cell / 20)
    yield from rings


THINGS = {
    "coins": _alike(village_art.coin),
    "fish": _alike(_fish),
    "boats": _alike(_boat),
    "sacks": _alike(village_art.sack),
    "lanterns": _alike(village_art.lantern),
    "people": Thing(partial(_counted, village_art.villager), 2, 1, is_number=True),
    "ferry": Thing(_ferry, 3, 0, is_number=True),
    "dice": Thing(_dice, 1, 1, is_number=True),
    "gate": Thing(_gate, 2, False),
    "sign": Thing(_sign, 2, "?"),
    "villager": Thing(partial(_speaker, placed((*art.jetty(), *art.pawn("blue")), (0, 4))), 2, "?"),
    "dragon": Thing(partial(_speaker, placed(art.dragon(), (-6, 2))), 2, "?"),
    "book": Thing(_book, 3, ""),
    "letters": Thing(_letters, 5, "???"),
    "crates": Thing(_crates, 5, ["?"] * 3),
    "planks": Thing(_planks, 6, []),
    "stall": Thing(_stall, 5, {}),
    "records": Thing(_records, 7, [{}]),
    "map": Thing(_map, 4, ["~~~"] * 3),
}
