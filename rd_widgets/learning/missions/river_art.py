"""What a mission's river shows besides its position, on screen and on paper."""

from collections.abc import Collection, Iterable, Iterator

from rd_widgets.common.text import sentences
from rd_widgets.drawing import art
from rd_widgets.drawing.highlights import Highlight, highlight_shapes
from rd_widgets.drawing.scene import scene
from rd_widgets.drawing.shapes import Box, Polygon, Shape, Text
from rd_widgets.drawing.svg import rules_strip, shapes_svg
from rd_widgets.drawing.theme import GUIDE, SCREEN, WHITE, Scenery
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import plank_length
from rd_widgets.rules.names import span_name
from rd_widgets.rules.narration import describe
from rd_widgets.rules.position import Position

_VILLAGE_REACH, _ISLAND_REACH = 42, 22


def river_svg(
    river: MissionRiver,
    offered: Collection[str],
    scale: float,
    scenery: Scenery = SCREEN,
    smallest_label: float = 0,
) -> str:
    """A still picture of its start, with so many pixels to each unit of the board."""
    position = river.puzzle.position
    box, water, built, pawns = scene(
        position, box=tight_box(river), scenery=scenery, numbers_wood="gap" in offered
    )
    shapes = (*water, *open_gaps(river, offered, position), *built, *_arrow(river), *pawns)
    return still_svg(position, shapes, box, scale, smallest_label)


def still_svg(
    position: Position, shapes: Iterable[Shape], box: Box, scale: float, smallest_label: float
) -> str:
    """Names and widths keep at least `smallest_label` pixels, however small the picture is."""
    width, size = round(box.width * scale), smallest_label / scale
    legible = (
        each._replace(size=max(each.size, size)) if isinstance(each, Text) and each.halo else each
        for each in shapes
    )
    strip, box = rules_strip(position, box, width)
    return shapes_svg((*legible, *strip), box, width, sentences(*describe(position)))


def tight_box(river: MissionRiver) -> Box:
    return box_round(river.puzzle.position.board)


def box_round(board: Board) -> Box:
    """With less water round it than a puzzle has, because there is less room."""
    is_level = len({y for _, y in board.points.values()}) == 1  # so no house is below its jetty
    down = _VILLAGE_REACH + (-10 if is_level else 2)
    reaches = [(*at, _VILLAGE_REACH, down) for at in board.villages.values()]
    reaches += [(*at, _ISLAND_REACH, _ISLAND_REACH) for at in board.islands.values()]
    left, right = min(x - r for x, _, r, _ in reaches), max(x + r for x, _, r, _ in reaches)
    top, bottom = min(y - r for _, y, _, r in reaches), max(y + r for _, y, _, r in reaches)
    return Box(left, top, right - left, bottom - top)


def open_gaps(river: MissionRiver, offered: Collection[str], position: Position) -> Iterator[Shape]:
    """A dashed line where a plank can go, with its width wherever that matters."""
    if "plank" not in offered and "gap" not in offered:
        return
    board = position.board
    with_widths = shows_widths(river, offered)
    for span in _open_spans(river, position):
        yield from highlight_shapes(board, (Highlight(span, GUIDE, style="dash"),))
        if with_widths:
            x, y = board.centre(span)
            yield Text(x, y + 12, str(board.gap(span)), 10, GUIDE, WHITE)


def shows_widths(river: MissionRiver, offered: Collection[str]) -> bool:
    return "gap" in offered or ("plank" in offered and _has_too_short_plank(river))


def has_dragon(river: MissionRiver) -> bool:
    rounds = (cards for script in river.puzzle.scripts.values() for cards in script)
    return any(card.name == "dragon" for cards in rounds for card in cards)


def _open_spans(river: MissionRiver, position: Position) -> list[str]:
    spans = (span_name(heading.front, far_end) for heading, far_end in river.neighbours.items())
    return [span for span in dict.fromkeys(spans) if span not in position.planks]


def _has_too_short_plank(river: MissionRiver) -> bool:
    """Whether, at the start, one of your planks cannot cross one of the gaps."""
    position = river.puzzle.position
    widest = max(map(position.board.gap, _open_spans(river, position)), default=0)
    return any(plank_length(number) < widest for number in position.reserves[river.puzzle.you])


def _arrow(river: MissionRiver) -> Iterator[Shape]:
    left, top = river.puzzle.position.board.points[river.heading.front]
    across, down = river.arrow(river.heading)
    for shape in art.heading_arrow():
        if isinstance(shape, Polygon):
            turned = ((x * across - y * down, x * down + y * across) for x, y in shape.points)
            yield shape._replace(points=tuple((left + x, top + y) for x, y in turned))
