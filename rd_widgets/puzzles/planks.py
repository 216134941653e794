"""Whether a puzzle is about laying planks, and what became of those that a card picked up."""

from collections.abc import Iterable
from typing import NamedTuple

from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.rules.events import Event, PlankLaid, Wasted
from rd_widgets.rules.refusals import Rule


class PickedPlank(NamedTuple):
    number: int
    span: str | None  # None if it fits nowhere, whatever the notation has in that place


def lays_planks(puzzle: PuzzleDefinition) -> bool:
    """Whether your hand has a card for that."""
    return any(card.startswith("plank") for card in puzzle.cards)


def picked_planks(events: Iterable[Event], colour: str) -> list[PickedPlank]:
    """The planks that a colour picks up in some events, and where each is laid."""
    picked = []
    for event in events:
        if isinstance(event, PlankLaid) and event.colour == colour:
            picked.append(PickedPlank(event.number, event.span))
        elif (
            isinstance(event, Wasted)
            and event.colour == colour
            and event.why.rule in (Rule.FITS_NOWHERE, Rule.MISFIT_LOST)
        ):
            picked.append(PickedPlank(event.why.number, None))
    return picked
