"""Reading a program, from notation or Python, and refusing one that could never be right."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rd_widgets.errors import ProgramError
from rd_widgets.files import is_too_big, too_big
from rd_widgets.phrases import counted, listed, quoted, suggestion
from rd_widgets.rules import notation
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import CHOICES, FULL_HAND, SLOTS, Card, Program, repeated_card
from rd_widgets.rules.choices import read_choice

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
class Hand:
    """The cards that one colour may write, on one board, against certain others."""

    board: Board
    colour: str
    others: tuple[str, ...]
    cards: tuple[str, ...] = FULL_HAND

    @property
    def playable(self) -> tuple[str, ...]:
        """The cards that count. A dragon does not when there is nobody to send it at."""
        return tuple(name for name in self.cards if name != "dragon" or self.others)

    @property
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
        previous = ""
        for where, cards in _rounds_of(written):
            if program and len(program[-1]) < self.per_round:
                raise ProgramError(
                    f"{previous}: This round has {counted(len(program[-1]), 'card')}, but it needs "
                    f"{self.per_round}. Only the last round may be short."
                )
            if len(program) == rounds:
                raise ProgramError(f"{where}: This puzzle allows only {counted(rounds, 'round')}.")
            try:
                program.append(self.read_round(cards))
            except ProgramError as error:
                raise ProgramError(f"{where}: {error}") from None
            previous = where
        return Program(cards for cards in program if cards)

    def read_round(self, written: object) -> tuple[Card, ...]:
        """One round's cards, which may be too few but not too many."""
        if isinstance(written, str):
            written = notation.split_round(written.partition("#")[0])
        if not isinstance(written, list | tuple):
            raise ProgramError(f"A round is a list of cards, not {quoted(written)}.")
        cards = tuple(self.read_card(card) for card in written[: SLOTS + 1])
        if twice := repeated_card(cards):
            raise ProgramError(
                "A round may have only one dragon."
                if twice == "dragon"
                else f"{twice} is played twice. Each card can be played only once in a round."
            )
        if len(cards) > self.per_round:
            raise ProgramError(
                f"This round has {len(written)} cards, but there is room for {self.per_round}. "
                "The next round starts on a new line, or in a new list."
            )
        return cards

    def read_card(self, written: object) -> Card:
        """One card of this hand, with its choices in the board's own spelling."""
        card = _as_card(written)
        name, choices = card.name, card.choices
        self._check_name(name)
        kinds = CHOICES[name]
        if len(choices) > len(kinds):
            double = f" For two, use {name}2." if f"{name}2" in CHOICES and name != "move" else ""
            raise ProgramError(
                f'{quoted(card)} has too many choices. Write it like "{EXAMPLES[name]}", '
                f"with a ; before the next card.{double}"
            )
        read = tuple(read_choice(self.board, *pair) for pair in zip(kinds, choices, strict=False))
        return self._aim_dragon(*map(str, read)) if name == "dragon" else Card(name, read)

    def _check_name(self, name: str) -> None:
        if name == "wait" and name not in self.cards:
            raise ProgramError("Only robots can wait. You must play a card in every slot.")
        if name not in CHOICES:
            raise ProgramError(
                f"There is no card called {quoted(name)}. {suggestion(name, self.playable)}"
            )
        if name not in self.cards:
            raise ProgramError(f"{name} is not in your hand. You have {listed(self.playable)}.")

    def _aim_dragon(self, target: str | None = None) -> Card:
        if not self.others:
            raise ProgramError("There is no rival here to send a dragon at.")
        if target is None and len(self.others) == 1:
            target = self.others[0]
        if target not in self.others:
            cause = (
                "Say whose card the dragon cancels"
                if target is None
                else "You cannot send a dragon at yourself"
                if target == self.colour
                else f"{target.title()} is not playing"
            )
            dragons = listed((f'"dragon {other}"' for other in self.others), "or")
            raise ProgramError(f"{cause}. Use {dragons}.")
        return Card("dragon", (target,))


def _rounds_of(written: object) -> Iterator[notation.WrittenRound]:
    if isinstance(written, str):
        if is_too_big(written):
            raise ProgramError(too_big("The program"))
        yield from notation.split_program(written)
    elif isinstance(written, list | tuple):
        is_one_round = any(isinstance(item, Card) or callable(item) for item in written[:1])
        rounds: Any = [written] if is_one_round else written
        yield from ((f"round {number}", cards) for number, cards in enumerate(rounds, 1))
    else:
        raise ProgramError(
            f"A program is text or a list of rounds, like [[move(), move2()]], "
            f"not {quoted(written)}."
        )


def _as_card(written: object) -> Card:
    if isinstance(written, Card):
        return written
    if isinstance(written, str) and len(cards := notation.split_round(written)) == 1:
        return cards[0]
    if (name := getattr(written, "__name__", None)) in FULL_HAND:
        raise ProgramError(f"{name} needs brackets to become a card: write {name}(...).")
    raise ProgramError(f'{quoted(written)} is not a card. A card looks like move("A-B").')
