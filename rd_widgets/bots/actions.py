"""The four things that can happen at the table. A game is the list of them."""

from dataclasses import dataclass
from typing import NamedTuple

from rd_widgets.execution.code_errors import CodeError
from rd_widgets.rules.cards import Card, Choice


@dataclass(frozen=True, slots=True)
class PutDown:
    """A colour puts its five cards face down."""

    colour: str
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TurnUp:
    """The next slot's cards are turned up."""


@dataclass(frozen=True, slots=True)
class Choose:
    """The pending decision is answered."""

    choice: Choice


@dataclass(frozen=True, slots=True)
class Leave:
    """A bot forfeits. Its pawn stays where it is, and plays no more cards."""

    colour: str
    report: str
    error: CodeError | None = None  # a saved game keeps the report alone


GameAction = PutDown | TurnUp | Choose | Leave


class Forfeit(NamedTuple):
    """A bot has left the game, and the report says why."""

    colour: str
    round: int
    report: str
