"""Reading a program, from notation or Python, and refusing one that could never be right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.files import is_too_big, too_big
from rd_widgets.common.text import Message, quoted, sentences, suggestion
from rd_widgets.rules import notation
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import (
    CHOICES,
    FULL_HAND,
    SLOTS,
    Card,
    Program,
    cards_in_hand,
    repeated_card,
)
from rd_widgets.rules.choices import read_choice, read_colour
from rd_widgets.rules.frozen import removed

EXAMPLES = {
    "stone": "stone A",
    "stone2": "stone2 A B",
    "plank": "plank 3 A-B",
    "plank2": "plank2 2 A-B 3 B-C",
    "move": "move A-B",
    "move2": "move2 A-B",
    "jump": "jump A-B",
    "remove": "remove A-B",
    "dragon": "dragon blue",
    "wait": "wait",
}


@dataclass(frozen=True)
class HasProgram:
    """Something that may be given wherever a program is wanted."""

    program: Program


@dataclass(frozen=True)
class Hand:
    """The cards that one colour may write, on one board, against certain others."""

    board: Board
    colour: str
    others: tuple[str, ...]
    cards: tuple[str, ...] = FULL_HAND
    usual_target: str | None = None  # for a dragon that names no colour at the table

    @property
    def playable(self) -> tuple[str, ...]:
        """The cards that count. A dragon does not when there is nobody to send it at."""
        return tuple(name for name in self.cards if name != "dragon" or self.others)

    @cached_property
    def blank_cards(self) -> tuple[Card, ...]:
        """Those cards with no choices made, and a dragon for each of the others."""
        cards = cards_in_hand(self.colour, self.others)
        return tuple(card for card in cards if card.name in self.cards)

    @cached_property
    def per_round(self) -> int:
        """How many cards make a whole round."""
        return min(SLOTS, len(self.playable))

    def where(self, index: int) -> tuple[int, int]:
        """The round and slot, from 1, of the card at an index into a program's cards."""
        round, slot = divmod(index, self.per_round)
        return round + 1, slot + 1

    def read_program(self, written: object, rounds: int) -> Program:
        """A program of at most so many rounds, in the board's own spelling."""
        program: list[tuple[Card, ...]] = []
        places: list[Message] = []
        for where, cards in _rounds_of(written):
            if program and (count := len(program[-1])) < self.per_round:
                cause = Message("program.short_round", cards=count, needed=self.per_round)
                raise notation.error_at(places[-1], cause)
            if len(program) == rounds:
                raise notation.error_at(where, Message("program.too_many_rounds", rounds=rounds))
            try:
                program.append(self.read_round(cards))
            except ProgramError as error:
                raise notation.error_at(where, error.reason) from None
            places.append(where)
        return Program(cards for cards in program if cards)

    def read_round(self, written: object) -> tuple[Card, ...]:
        """One round's cards, which may be too few but not too many."""
        if isinstance(written, str):
            written = notation.split_round(written.partition("#")[0])
        if not isinstance(written, list | tuple):
            raise ProgramError(Message("program.not_a_round", written=quoted(written)))
        cards = tuple(self.read_card(card) for card in written[: SLOTS + 1])
        if twice := repeated_card(cards):
            raise ProgramError(
                Message("program.two_dragons")
                if twice == "dragon"
                else Message("program.card_twice", card=twice)
            )
        if len(cards) > self.per_round:
            raise ProgramError(
                Message("program.too_many_cards", cards=len(written), room=self.per_round)
            )
        return cards

    def read_card(self, written: object) -> Card:
        """One card of this hand, with its choices in the board's own spelling."""
        card = _as_card(written)
        name, choices = card.name, card.choices
        self._check_name(name)
        kinds = CHOICES[name]
        if len(choices) > len(kinds):
            raise ProgramError(_too_many_choices(card))
        read = tuple(read_choice(self.board, *pair) for pair in zip(kinds, choices, strict=False))
        return self._aim_dragon(*map(str, read)) if name == "dragon" else Card(name, read)

    def _check_name(self, name: str) -> None:
        if name == "wait" and name not in self.cards:
            raise ProgramError(Message("program.only_rivals_wait"))
        if name not in CHOICES:
            advice = suggestion(name, self.playable)
            raise ProgramError(Message("program.unknown_card", card=quoted(name), advice=advice))
        if name not in self.cards:
            raise ProgramError(Message("program.not_in_hand", card=name, hand=self.playable))

    def _aim_dragon(self, target: str | None = None) -> Card:
        if not self.others:
            raise ProgramError(Message("program.no_rival"))
        if target is None and len(self.others) == 1:
            target = self.others[0]
        if self.usual_target and target not in (self.colour, *self.others):
            target = self.usual_target
        if target in self.others:
            return Card("dragon", (target,))
        dragons = [quoted(Card("dragon", (other,))) for other in self.others]
        if target is None:
            raise ProgramError(Message("program.dragon_not_aimed", dragons=dragons))
        if target == self.colour:
            raise ProgramError(Message("program.dragon_at_yourself", dragons=dragons))
        raise ProgramError(Message("program.dragon_at_absent", target=target, dragons=dragons))


def read_slot(board: Board, seated: tuple[str, ...], written: object) -> dict[str, Card]:
    """One slot's cards, by colour."""
    if not isinstance(written, Mapping):
        raise ProgramError(Message("program.not_a_slot", written=quoted(written), colour=seated[0]))
    cards = {}
    for name, card in written.items():
        if (colour := read_colour(name)) not in seated:
            raise ProgramError(Message("match.not_playing", colour=colour, colours=seated))
        cards[colour] = Hand(board, colour, removed(seated, colour), (*CHOICES,)).read_card(card)
    return cards


def _too_many_choices(card: Card) -> Message:
    problem = Message("program.too_many_choices", card=quoted(card), example=EXAMPLES[card.name])
    if card.name in ("stone", "plank"):
        return sentences(problem, Message("program.use_double_card", card=f"{card.name}2"))
    return problem


def _rounds_of(written: object) -> Iterator[notation.WrittenRound]:
    if isinstance(written, HasProgram):
        written = written.program
    if isinstance(written, str):
        if is_too_big(written):
            raise ProgramError(too_big(Message("program.the_program")))
        yield from notation.split_program(written)
    elif isinstance(written, list | tuple):
        is_one_round = any(isinstance(item, Card) or callable(item) for item in written[:1])
        rounds: Any = [written] if is_one_round else written
        for number, cards in enumerate(rounds, 1):
            yield Message("program.round", number=number), cards
    else:
        raise ProgramError(Message("program.not_a_program", written=quoted(written)))


def _as_card(written: object) -> Card:
    if isinstance(written, Card):
        return written
    if isinstance(written, str) and len(cards := notation.split_round(written)) == 1:
        return cards[0]
    if (name := getattr(written, "__name__", None)) in FULL_HAND:
        raise ProgramError(Message("program.needs_brackets", card=name))
    raise ProgramError(Message("program.not_a_card", written=quoted(written)))
