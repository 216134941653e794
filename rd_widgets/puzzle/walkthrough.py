"""A model answer set out for reading: labelled rounds, and why its odd-looking cards are there."""

from markupsafe import Markup

from rd_widgets.drawing.markup import html, tag
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import Program
from rd_widgets.rules.events import Cancelled, Fell, Revealed, Wasted

_PURPOSES = {
    Cancelled: "is there for the dragon to cancel",
    Fell: "falls in on purpose",
    Wasted: "is wasted on purpose, or part of it is",
}


def walkthrough(puzzle: Puzzle, program: Program) -> Markup:
    """Its text is still valid notation. Style `.rd-answer span` so that no card is broken."""
    notes: dict[int, dict[str, None]] = {}
    round = 0
    for event in puzzle.run(program).events:
        if isinstance(event, Revealed):
            round = event.round
        elif isinstance(event, Cancelled | Fell | Wasted) and event.colour == puzzle.you:
            notes.setdefault(round, {})[f"# {event.card} {_PURPOSES[type(event)]}."] = None
    lines = []
    for round, cards in enumerate(program, 1):
        spans = (html(" ", tag("span", card, ";" * (card != cards[-1]))) for card in cards)
        lines.append(tag("div", tag("b", f"Round {round}:"), *spans))
        lines += [tag("div", tag("i", note)) for note in notes.get(round, ())]
    return tag("div", *lines, css="rd-answer")
