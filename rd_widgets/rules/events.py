"""What happens in a game. Each event carries the position `after` it, so a list is a replay."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from rd_widgets.rules.cards import Card
from rd_widgets.rules.position import Plank, Position
from rd_widgets.rules.refusals import Refusal

_TupleType = TypeVar("_TupleType", bound=type[tuple[Any, ...]])


def _compared_by_type(cls: _TupleType) -> _TupleType:
    """Make a named tuple equal only to others of its type. By default, only the fields count."""
    methods = {
        "__eq__": lambda self, other: type(self) is type(other) and tuple.__eq__(self, other),
        "__ne__": lambda self, other: type(self) is not type(other) or tuple.__ne__(self, other),
        "__hash__": lambda self: hash((type(self), *self)),
    }
    for name, method in methods.items():
        setattr(cls, name, method)
    return cls


@_compared_by_type
class Revealed(NamedTuple):
    """A slot's cards were turned up. `order` is the turn order; a colour without a card waits."""

    after: Position
    round: int
    slot: int
    order: tuple[str, ...]
    cards: Mapping[str, Card]


@_compared_by_type
class Cancelled(NamedTuple):
    """The dragon of `by` stopped a colour's card. A dragon from outside the game has no `by`."""

    after: Position
    colour: str
    card: str
    by: str | None


@_compared_by_type
class DragonMissed(NamedTuple):
    """A dragon found nothing to cancel: its target played a dragon too, or waited."""

    after: Position
    colour: str
    target: str
    card: str  # the target's


@_compared_by_type
class StonePlaced(NamedTuple):
    after: Position
    colour: str
    stone: str


@_compared_by_type
class PlankLaid(NamedTuple):
    after: Position
    colour: str
    number: int
    span: str


@_compared_by_type
class StoneRemoved(NamedTuple):
    after: Position
    colour: str
    stone: str


@_compared_by_type
class PlankRemoved(NamedTuple):
    after: Position
    colour: str
    span: str
    plank: Plank


@_compared_by_type
class Moved(NamedTuple):
    """A pawn walked or jumped along `path`, which starts where it stood."""

    after: Position
    colour: str
    card: str
    path: tuple[str, ...]


@_compared_by_type
class Fell(NamedTuple):
    """A pawn could not move from `start`, and went home."""

    after: Position
    colour: str
    card: str
    start: str
    why: Refusal


@_compared_by_type
class Wasted(NamedTuple):
    """A placing or a removal came to nothing."""

    after: Position
    colour: str
    card: str
    why: Refusal


@_compared_by_type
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
