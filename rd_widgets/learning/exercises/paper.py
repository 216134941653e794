"""The parts from which each kind puts its paper form together. `paper.jinja` has their HTML."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.scene import bounds
from rd_widgets.drawing.shapes import Box
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, colour_label
from rd_widgets.execution.sources import code_lines
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_art import river_svg, tight_box
from rd_widgets.learning.plans.view import open_spans
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import is_span

_LARGEST_SCALE = 1.35  # pixels to each unit of the board
_PAGE_WIDTH, _RIVERS_AREA = 695, 140_000  # in pixels
MOST_NAMED_RIVERS = 4  # with more, the names of their islands would be too small to read
_LINES_AT_A_TIME = 3  # so that the room for an answer does not give away its length

parts = Macros(__name__)


class Figure(NamedTuple):
    picture: Markup
    notes: Wording = ""


def room_for_code(starter: str, answer: str) -> Markup:
    longest = max(len(code_lines(text)) for text in (answer, starter))
    lines = math.ceil((longest + 1) / _LINES_AT_A_TIME) * _LINES_AT_A_TIME
    return parts.room_for_code(starter, lines)


def mission_rivers(rivers: Sequence[MissionRiver], offered: Collection[str]) -> Markup:
    scale = _scale([tight_box(river) for river in rivers])
    figures = [
        Figure(
            Markup(river_svg(river, offered, scale, PAPER)),
            sentences(*variables(river), *_unpictured(river, offered)),
        )
        for river in rivers
    ]
    return parts.rivers(figures)


def named_rivers(puzzles: Sequence[Puzzle], *, with_widths: bool = True) -> Markup:
    """The first few of some rivers as a plan sees them: every place has its name."""
    shown = puzzles[:MOST_NAMED_RIVERS]
    scale = _scale([bounds(puzzle.position.board) for puzzle in shown])
    figures = []
    for puzzle in shown:
        position = puzzle.position
        spans: Iterable[Highlight] = open_spans(position)
        if with_widths:
            spans = [
                each._replace(label=str(position.board.gap(str(each.place)))) for each in spans
            ]
        width = round(bounds(position.board).width * scale)
        picture = position_svg(position, highlights=spans, width=width, scenery=PAPER)
        lays_planks = any(card.startswith("plank") for card in puzzle.cards)
        figures.append(Figure(Markup(picture), _reserve(puzzle) if lays_planks else ""))
    return parts.rivers(figures)


def hand(puzzle: Puzzle) -> Markup:
    return parts.note(Message("worksheet.hand", cards=puzzle.hand.playable))


def variables(river: MissionRiver) -> Iterator[Wording]:
    return (parts.inline(f"{name} = {value!r}") for name, value in river.variables.items())


def _scale(boxes: Sequence[Box]) -> float:
    """One for all, so that a longer river looks longer."""
    fitting_a_row = _PAGE_WIDTH / max(box.width for box in boxes)
    fitting_the_page = math.sqrt(_RIVERS_AREA / sum(box.width * box.height for box in boxes))
    return min(_LARGEST_SCALE, fitting_a_row, fitting_the_page)


def _reserve(puzzle: Puzzle) -> Message:
    reserve = puzzle.position.reserves[puzzle.you]
    return Message("worksheet.reserve" if reserve else "worksheet.no_reserve", numbers=reserve)


def _unpictured(river: MissionRiver, offered: Collection[str]) -> Iterator[Message]:
    """What a pupil at a screen would find out by running a program."""
    puzzle = river.puzzle
    if "plank" in offered and tuple(puzzle.position.reserves[puzzle.you]) != tuple(PLANK_NUMBERS):
        yield _reserve(puzzle)
    for colour, script in puzzle.scripts.items():
        if any(card.name == "dragon" for card in script.cards):
            yield Message("worksheet.dragons")
        elif is_span(puzzle.position.pawns[colour]):
            yield Message("worksheet.moving_rival", player=colour_label(colour))
