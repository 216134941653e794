"""The parts from which each kind puts its paper form together. `paper.jinja` has their HTML."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.highlights import handles
from rd_widgets.drawing.scene import bounds, scene
from rd_widgets.drawing.shapes import Box, Text
from rd_widgets.drawing.theme import INK, PAPER, WHITE, colour_label
from rd_widgets.execution.sources import code_lines
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_art import (
    box_round,
    river_svg,
    shows_widths,
    still_svg,
    tight_box,
)
from rd_widgets.learning.plans.trials import Trial, any_one_dragon, whoever_starts
from rd_widgets.learning.plans.view import open_spans
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.planks import lays_planks
from rd_widgets.rules.cards import WAIT
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length
from rd_widgets.rules.names import is_span

_LARGEST_SCALE = 1.1  # pixels to each unit of the board
_PAGE_WIDTH, _BETWEEN_RIVERS, _RIVERS_AREA = 695, 14, 120_000  # in pixels
_SMALLEST_SCALE = 0.6  # below it, a name would hide its island
_SMALLEST_NAMED_SCALE = 0.85  # for plans, whose islands lie closer together
_SMALLEST_LABEL = 10  # pixels, which are 7.5 points
_WIDTHS_SIZE = 8  # in units of the board
MOST_NAMED_RIVERS = 4  # of those that a hook makes, which differ little
_LINES_AT_A_TIME = 3  # so that the room for an answer does not give away its length
_LETTERS_AT_A_TIME = 5  # likewise

parts = Macros(__name__)


class Figure(NamedTuple):
    picture: Markup
    notes: Wording = ""


def room_for_code(starter: str, answer: str) -> Markup:
    """The starter, and lines that are enough, and long enough, to write the answer by hand."""
    written = answer or starter
    lines = _rounded_up(len(code_lines(written)) + 1, _LINES_AT_A_TIME)
    return parts.room_for_code(starter, lines, letters_for(written))


def letters_for(code: str) -> int:
    return _rounded_up(max(map(len, code.split("\n"))), _LETTERS_AT_A_TIME)


def mission_rivers(rivers: Sequence[MissionRiver], offered: Collection[str]) -> Markup:
    scale = _scale([tight_box(river) for river in rivers], _SMALLEST_SCALE)
    figures = [
        Figure(
            Markup(river_svg(river, offered, scale, PAPER, _SMALLEST_LABEL)),
            sentences(*variables(river), *_unpictured(river, offered)),
        )
        for river in rivers
    ]
    has_lengths = "plank" in offered and any(shows_widths(river, offered) for river in rivers)
    return parts.rivers(figures, _plank_lengths() if has_lengths else "")


def named_rivers(
    puzzles: Sequence[Puzzle],
    facts: Sequence[Sequence[Wording]] = (),
    *,
    out_of: int = 0,
    with_widths: bool = True,
) -> Markup:
    """Rivers as a plan sees them: every place has its name. `out_of` counts those left out too.

    Each has its own `facts` under it, less those that all have, which are said once.
    """
    facts = facts or [()] * len(puzzles)
    shared = [fact for fact in facts[0] if all(fact in own for own in facts)]
    boxes = [_box(puzzle) for puzzle in puzzles]
    scale = _scale(boxes, _SMALLEST_NAMED_SCALE)
    figures = [
        Figure(
            _named_picture(puzzle, box, scale, with_widths=with_widths),
            sentences(*(fact for fact in own if fact not in shared)),
        )
        for puzzle, box, own in zip(puzzles, boxes, facts, strict=True)
    ]
    some = Message("worksheet.some_rivers", shown=len(puzzles), count=out_of)
    return parts.rivers(figures, sentences(some if out_of > len(puzzles) else None, *shared))


def facts_for_cards(puzzle: Puzzle, trial: Trial) -> list[Wording]:
    """All that a program of cards depends on, and that the picture does not show."""
    cards = [parts.inline(name) for name in puzzle.hand.playable]
    facts: list[Wording] = [
        Message("worksheet.hand" if len(cards) > 1 else "worksheet.one_card", cards=cards),
        Message("worksheet.rounds", rounds=puzzle.rounds),
    ]
    if lays_planks(puzzle):
        facts += plank_facts(puzzle)
    rivals_cards = (card.name for script in puzzle.scripts.values() for card in script.cards)
    if any(name.startswith("stone") for name in (*puzzle.cards, *rivals_cards)):
        facts.append(Message("position.supply", stones=puzzle.position.supply))
    for rival in puzzle.rivals:
        facts += _what_a_rival_does(puzzle, rival)
    if trial is whoever_starts:
        facts.append(Message("worksheet.whoever_starts"))
    elif puzzle.scripts:
        facts.append(Message("worksheet.starts", player=colour_label(puzzle.first)))
    if puzzle.scripts and puzzle.rounds > 1:
        facts.append(Message("worksheet.next_starts"))
    if trial is any_one_dragon:
        facts.append(Message("worksheet.any_one_dragon"))
    return facts


def plank_facts(puzzle: Puzzle) -> list[Wording]:
    return [_reserve(puzzle), _plank_lengths()]


def variables(river: MissionRiver) -> Iterator[Wording]:
    return (parts.inline(f"{name} = {value!r}") for name, value in river.variables.items())


def _rounded_up(number: int, step: int) -> int:
    return math.ceil(number / step) * step


def _scale(boxes: Sequence[Box], smallest: float) -> float:
    """One for all, so that a longer river looks longer."""
    widest = max(box.width for box in boxes)
    fitting_the_page = math.sqrt(_RIVERS_AREA / sum(box.width * box.height for box in boxes))
    scale = min(_LARGEST_SCALE, _PAGE_WIDTH / widest, max(fitting_the_page, smallest))
    two_in_a_row = (_PAGE_WIDTH - _BETWEEN_RIVERS) / 2 / widest
    can_pair = len(boxes) > 1 and two_in_a_row >= _SMALLEST_NAMED_SCALE
    return min(scale, two_in_a_row) if can_pair else scale


def _box(puzzle: Puzzle) -> Box:
    board = puzzle.position.board
    return bounds(board) if board.is_open else box_round(board)


def _named_picture(puzzle: Puzzle, box: Box, scale: float, *, with_widths: bool) -> Markup:
    position = puzzle.position
    board, dashes = position.board, tuple(open_spans(position))
    takes_planks = "remove" in puzzle.cards  # only then does a wooden plank's number matter
    _, water, built, front = scene(
        position, dashes, box=box, scenery=PAPER, numbers_wood=takes_planks
    )
    spots = handles(board, (str(dash.place) for dash in dashes if with_widths))
    widths = (
        Text(*at, str(board.gap(span)), _WIDTHS_SIZE, INK, WHITE) for span, at in spots.items()
    )
    shapes = (*water, *built, *front, *widths)
    return Markup(still_svg(position, shapes, box, scale, _SMALLEST_LABEL))


def _what_a_rival_does(puzzle: Puzzle, rival: str) -> Iterator[Message]:
    player, script = colour_label(rival), puzzle.scripts.get(rival)
    if not script:
        yield Message("worksheet.stands_still", player=player)
        return
    for round, cards in enumerate(script[: puzzle.rounds], 1):
        played = [
            Message("worksheet.card_in_slot", card=parts.inline(repr(card)), slot=slot)
            for slot, card in enumerate(cards, 1)
            if card != WAIT
        ]
        if played and len(script) == 1 < puzzle.rounds:
            yield Message("worksheet.rival_always_plays", player=player, cards=played)
        elif played:
            yield Message("worksheet.rival_plays", round=round, player=player, cards=played)
    if 1 < len(script) < puzzle.rounds:
        yield Message("worksheet.rival_repeats", player=player, rounds=len(script))


def _plank_lengths() -> Message:
    first, second, *_, last = PLANK_NUMBERS
    return Message(
        "worksheet.plank_lengths",
        first=plank_length(first),
        second=plank_length(second),
        last=plank_length(last),
    )


def _reserve(puzzle: Puzzle) -> Message:
    reserve = puzzle.position.reserves[puzzle.you]
    if len(reserve) == 1:
        return Message("worksheet.one_in_reserve", number=reserve[0])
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
