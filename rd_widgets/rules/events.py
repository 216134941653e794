"""What happens in a game. Each event carries the position `after` it, so a list is a replay."""

from collections.abc import Mapping
from typing import NamedTuple

from rd_widgets.rules.cards import Card
from rd_widgets.rules.position import Plank, Position
from rd_widgets.rules.refusals import Refusal


class Revealed(NamedTuple):
    """A slot's cards were turned up. `order` is the turn order; a colour without a card waits."""

    after: Position
    round: int
    slot: int
    order: tuple[str, ...]
    cards: Mapping[str, Card]


class Cancelled(NamedTuple):
    """The dragon of `by` stopped a colour's card. A dragon from outside the game has no `by`."""

    after: Position
    colour: str
    card: str
    by: str | None


class DragonMissed(NamedTuple):
    """A dragon found nothing to cancel: its target played a dragon too, or waited."""

    after: Position
    colour: str
    target: str
    card: str  # the target's


class StonePlaced(NamedTuple):
    after: Position
    colour: str
    stone: str


class PlankLaid(NamedTuple):
    after: Position
    colour: str
    number: int
    span: str


class StoneRemoved(NamedTuple):
    after: Position
    colour: str
    stone: str


class PlankRemoved(NamedTuple):
    after: Position
    colour: str
    span: str
    plank: Plank


class Moved(NamedTuple):
    """A pawn walked or jumped along `path`, which starts where it stood."""

    after: Position
    colour: str
    card: str
    path: tuple[str, ...]


class Fell(NamedTuple):
    """A pawn could not move from `start`, and went home."""

    after: Position
    colour: str
    card: str
    start: str
    why: Refusal


class Wasted(NamedTuple):
    """A placing or a removal came to nothing."""

    after: Position
    colour: str
    card: str
    why: Refusal


class Won(NamedTuple):
    after: Position
    colour: str


Event = (
    Revealed
    | Cancelled
    | DragonMissed
    | StonePlaced
    | PlankLaid
    | StoneRemoved
    | PlankRemoved
    | Moved
    | Fell
    | Wasted
    | Won
)
