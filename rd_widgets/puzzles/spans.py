"""The gaps that are worth showing to somebody who is solving a puzzle."""

from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.rules.board import Span
from rd_widgets.rules.names import ends


def usable_spans(puzzle: PuzzleDefinition) -> dict[str, Span]:
    """The board's spans, without those to an empty island if nobody has a stone card."""
    scripted = (card.name for rounds in puzzle.scripts.values() for r in rounds for card in r)
    position = puzzle.position
    if {"stone", "stone2"} & {*puzzle.cards, *scripted}:
        return dict(position.board.spans)
    supports = {*position.board.villages, *position.stones}
    return {name: span for name, span in position.board.spans.items() if {*ends(name)} <= supports}
