"""A model answer set out for reading: labelled rounds, and why its odd-looking cards are there."""

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import Program
from rd_widgets.rules.events import Cancelled, Fell, Revealed, Wasted
from rd_widgets.rules.notation import round_label

_MACROS = Macros(__name__, round_label=round_label)
_NOTE_IDS = {
    Cancelled: "puzzle.cancelled_on_purpose",
    Fell: "puzzle.falls_on_purpose",
    Wasted: "puzzle.wasted_on_purpose",
}


def walkthrough(puzzle: Puzzle, program: Program) -> Markup:
    """Its text is still valid notation. Style `.rd-answer span` so that no card is broken."""
    notes: dict[int, list[Message]] = {}
    round = 0
    for event in puzzle.run(program).events:
        if isinstance(event, Revealed):
            round = event.round
        elif isinstance(event, Cancelled | Fell | Wasted) and event.colour == puzzle.you:
            notes.setdefault(round, []).append(Message(_NOTE_IDS[type(event)], card=event.card))
    return _MACROS.answer(program, notes)
