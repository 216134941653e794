"""The cards, the choices that each takes, and what makes a round of them valid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from rd_widgets.rules.geometry import Point

COLOURS = ("pink", "yellow", "red", "black", "blue", "green")
SLOTS = 5

Choice = str | int | Point
ChoiceKind = Literal["island", "number", "span", "space", "piece", "colour"]

CHOICES: dict[str, tuple[ChoiceKind, ...]] = {
    "stone": ("island",),
    "stone2": ("island", "island"),
    "plank": ("number", "span"),
    "plank2": ("number", "span", "number", "span"),
    "move": ("space",),
    "move2": ("space",),
    "jump": ("space",),
    "remove": ("piece",),
    "dragon": ("colour",),
    "wait": (),
}
FULL_HAND = tuple(name for name in CHOICES if name != "wait")
WALKING_CARDS = ("move", "move2", "jump")


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """A card with the choices written on it. `str` gives notation and `repr` gives Python."""

    name: str
    choices: tuple[Choice, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.name, *map(choice_text, self.choices)])

    def __repr__(self) -> str:
        written = (f'"{c}"' if isinstance(c, str) else repr(c) for c in self.choices)
        return f"{self.name}({', '.join(written)})"


WAIT = Card("wait")


class Program(tuple[tuple[Card, ...], ...]):
    """Rounds of cards. `str` gives notation and `repr` gives Python."""

    __slots__ = ()

    @classmethod
    def of(cls, cards: Sequence[Card], per_round: int) -> "Program":
        """A run of cards, cut into rounds."""
        return cls(tuple(cards[at : at + per_round]) for at in range(0, len(cards), per_round))

    @property
    def cards(self) -> tuple[Card, ...]:
        """All the cards, round after round."""
        return tuple(card for cards in self for card in cards)

    def __str__(self) -> str:
        return "\n".join("; ".join(map(str, cards)) for cards in self)

    def __repr__(self) -> str:
        return "[\n" + "".join(f"    {list(cards)},\n" for cards in self) + "]" if self else "[]"


def before_first_gap(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    """The cards up to the first empty slot."""
    return tuple(card for card in takewhile(bool, cards) if card)


def choice_text(choice: Choice) -> str:
    """A choice in notation."""
    return ",".join(map(str, choice)) if isinstance(choice, tuple) else str(choice)


def cards_in_hand(colour: str, seated: Iterable[str]) -> tuple[Card, ...]:
    """A player's hand in the whole game: the plain cards, and a dragon for each other colour."""
    plain = (Card(name) for name in FULL_HAND if name != "dragon")
    return (*plain, *(Card("dragon", (other,)) for other in seated if other != colour))


def repeated_card(cards: Iterable[Card]) -> str | None:
    """The first card that a round holds twice, which it may not. Any two dragons count."""
    seen = set()
    for card in cards:
        if card.name in seen and card != WAIT:
            return card.name
        seen.add(card.name)
    return None


def slot_number(round: int, slot: int) -> int:
    """Slots counted from the start of the game, which is how par is measured."""
    return SLOTS * (round - 1) + slot


def round_and_slot(number: int) -> tuple[int, int]:
    """The inverse of `slot_number`."""
    return (number - 1) // SLOTS + 1, (number - 1) % SLOTS + 1


# These take any arguments so that a wrong one gets a ProgramError in plain words when the program
# is read, rather than a TypeError here.


def stone(*island: Choice) -> Card:
    """Put a stone on an empty island.

    >>> puzzle = rd.load_puzzle("first-bridge")
    >>> puzzle.run([rd.stone("A")]).position.stones
    ('A',)
    """
    return Card("stone", island)


def stone2(*islands: Choice) -> Card:
    """Put down two stones, one after the other.

    >>> puzzle = rd.load_puzzle("two-at-a-time")
    >>> puzzle.run([rd.stone2("A", "B")]).position.stones
    ('A', 'B')
    """
    return Card("stone2", islands)


def plank(*number_and_span: Choice) -> Card:
    """Lay one of your planks. Give its number, and then the span.

    >>> puzzle = rd.load_puzzle("missing-plank")
    >>> puzzle.run([rd.plank(4, "A-east"), rd.move2("east")]).solved
    True
    """
    return Card("plank", number_and_span)


def plank2(*numbers_and_spans: Choice) -> Card:
    """Lay two planks, one after the other. Give a number and a span for each.

    >>> puzzle = rd.load_puzzle("made-to-measure")
    >>> result = puzzle.run([rd.plank2(2, "A-west", 5, "A-east")])
    >>> sorted(result.position.planks)
    ['A-east', 'A-west']
    """
    return Card("plank2", numbers_and_spans)


def move(*space: Choice) -> Card:
    """Take one step, onto a plank or into a village.

    >>> puzzle = rd.load_puzzle("first-steps")
    >>> puzzle.run([rd.move("A-west")]).position.pawns["red"]
    'A-west'
    """
    return Card("move", space)


def move2(*space: Choice) -> Card:
    """Take one or two steps. Name only where you end.

    >>> puzzle = rd.load_puzzle("first-steps")
    >>> puzzle.run([rd.move2("A-east")]).position.pawns["red"]
    'A-east'
    """
    return Card("move2", space)


def jump(*space: Choice) -> Card:
    """Jump over a pawn next to you. Name where you land.

    >>> puzzle = rd.load_puzzle("hop-over")
    >>> puzzle.run([rd.move2("A-west"), rd.jump("B-east"), rd.move("east")]).solved
    True
    """
    return Card("jump", space)


def remove(*piece: Choice) -> Card:
    """Take away a plank that nobody is on, or a stone that holds no plank.

    >>> puzzle = rd.load_puzzle("last-stone")
    >>> "B" in puzzle.position.stones
    True
    >>> "B" in puzzle.run([rd.remove("B")]).position.stones
    False
    """
    return Card("remove", piece)


def dragon(*colour: Choice) -> Card:
    """Cancel the card that another colour plays in this slot.

    >>> puzzle = rd.load_puzzle("hands-off")
    >>> cross = [rd.plank(4, "A-west"), rd.move2("A-east"), rd.move("east")]
    >>> puzzle.run(cross).solved
    False
    >>> puzzle.run([rd.dragon("blue")] + cross).solved
    True
    """
    return Card("dragon", colour)
