"""A card puzzle on paper, legible in black and white. See `paper.jinja`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.card_art import purpose
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, colour_label
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.planks import lays_planks
from rd_widgets.puzzles.spans import usable_spans
from rd_widgets.puzzles.walkthrough import walkthrough
from rd_widgets.rules.cards import SLOTS, WAIT, Card, Program
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.programs import EXAMPLES

_MOST_GAPS_DRAWN = 26  # on a board with more, they would hide it and are only listed
_MOST_ISLANDS_WHEN_SMALL = 6
_UNBROKEN_DASH = "\u2011"

_parts = Macros(__name__)


class _SlotRow(NamedTuple):
    """One player's round. If it `is_blank`, the slots past its `cells` are sat out."""

    label: Message
    cells: Sequence[object]
    is_blank: bool = False


def puzzle_page(heading: Wording, puzzle: Puzzle, brief: Wording = "", starter: str = "") -> Markup:
    """A `brief` takes the place of the puzzle's own."""
    position = puzzle.position
    spans = usable_spans(puzzle) if lays_planks(puzzle) else {}
    dashes = [
        Highlight(name, "#555555", str(span.needs), "dash")
        for name, span in spans.items()
        if name not in position.planks and len(position.board.spans) <= _MOST_GAPS_DRAWN
    ]
    # Paper has no lit options, so it says what each gap needs, even under a laid plank.
    gaps = {
        number: ", ".join(names).replace("-", _UNBROKEN_DASH)
        for number in PLANK_NUMBERS
        if (names := [name for name, span in spans.items() if span.needs == number])
    }
    you = colour_label(puzzle.you)
    reserves = (_reserve(colour, numbers) for colour, numbers in position.reserves.items())
    return _parts.page(
        heading=heading,
        task=sentences(
            Message("worksheet.task", you=you, goal=puzzle.goal, rounds=puzzle.rounds),
            Message("worksheet.par", par=puzzle.par) if puzzle.par else None,
        ),
        own_brief="" if brief else puzzle.brief,
        brief=brief,
        starter=starter,
        picture=Markup(position_svg(position, highlights=dashes, width=700, scenery=PAPER)),
        gaps=gaps,
        is_big=position.board.is_open or len(position.board.islands) > _MOST_ISLANDS_WHEN_SMALL,
        has_many_gaps=len(spans) > _MOST_GAPS_DRAWN,
        pieces=sentences(*reserves, Message("position.supply", stones=position.supply)),
        slots=slot_table(puzzle),
        cards={EXAMPLES[name]: purpose(name, position.rules) for name in puzzle.hand.playable},
    )


def slot_table(puzzle: Puzzle, program: str = "", *, anyone_starts: bool = False) -> Markup:
    """A block for each round, with its rows in turn order. Yours are empty, or hold `program`."""
    still = [colour_label(rival) for rival in puzzle.rivals if rival not in puzzle.scripts]
    order = Message("worksheet.any_order" if anyone_starts else "worksheet.row_order")
    notes = sentences(
        order if puzzle.scripts else None,
        *(Message("worksheet.stands_still", player=rival) for rival in still),
    )
    return _parts.slot_table(SLOTS, list(_rounds(puzzle, puzzle.read(program))), notes)


def puzzle_answer(heading: Wording, puzzle: Puzzle, verdict: Wording, program: Program) -> Markup:
    """Its part of the key: a program, and the board at its end."""
    picture = Markup(position_svg(puzzle.run(program).position, scenery=PAPER))
    return _parts.answer(heading, picture, verdict, walkthrough(puzzle, program))


def _reserve(colour: str, numbers: Sequence[int]) -> Message:
    if not numbers:
        return Message("worksheet.no_planks", player=colour_label(colour))
    id = "worksheet.one_plank" if len(numbers) == 1 else "worksheet.planks"
    return Message(id, player=colour_label(colour), numbers=numbers)


def _rounds(puzzle: Puzzle, played: Program) -> Iterator[list[_SlotRow]]:
    for round, order in enumerate(puzzle.turn_orders(), 1):
        if played and round > len(played):
            return
        own = played[round - 1] if played else None
        players = [colour for colour in order if colour == puzzle.you or colour in puzzle.scripts]
        yield [_row(puzzle, round, colour, own) for colour in players]


def _row(puzzle: Puzzle, round: int, colour: str, own: Sequence[Card] | None) -> _SlotRow:
    if colour != puzzle.you:
        cards = (puzzle.scripted(colour, round, slot + 1) for slot in range(SLOTS))
        label = Message("worksheet.rivals_row", round=round, player=colour_label(colour))
        return _SlotRow(label, ["–" if card == WAIT else card for card in cards])
    label = Message("worksheet.your_row", round=round)
    if own is None:
        return _SlotRow(label, [""] * puzzle.hand.per_round, is_blank=True)
    return _SlotRow(label, [*own, *[""] * (SLOTS - len(own))])
