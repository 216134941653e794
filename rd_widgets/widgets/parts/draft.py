"""A program that is being edited, which may have empty slots and cards that cannot be played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.text import Message, Wording
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.planks import picked_planks
from rd_widgets.puzzles.runs import Played, play_slot
from rd_widgets.rules.cards import (
    CHOICES,
    SLOTS,
    WAIT,
    Card,
    Program,
    before_first_gap,
    repeated_card,
)
from rd_widgets.rules.events import Cancelled, Event, Fell, Wasted
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.state import State

EMPTY = "_"

_UNANSWERED = "?"  # no board has such a name, so the engine stops here and asks


class SlotPreview(NamedTuple):
    """What will become of one slot, if empty and broken slots before it are skipped."""

    before: State
    events_before: int
    problem: Wording | None = None  # why its card cannot be played
    warning: Wording | None = None  # a fall, a waste or a dragon: allowed, but worth knowing
    misfits: tuple[int, ...] = ()  # which of its card's planks fit nowhere, counted from 0


@dataclass(frozen=True)
class Draft:
    """A card or None for each slot that you play, counted across the rounds from 0."""

    puzzle: Puzzle
    cards: tuple[Card | None, ...]

    @classmethod
    def of(cls, puzzle: Puzzle, cards: Sequence[Card | None] = ()) -> "Draft":
        """A draft that begins with these cards."""
        size = puzzle.rounds * puzzle.hand.per_round
        return cls(puzzle, (*cards, *[None] * size)[:size])

    @classmethod
    def read(cls, puzzle: Puzzle, written: object) -> "Draft":
        """A program, or the text of a draft. Raises `ProgramError`."""
        if isinstance(written, str) and EMPTY in written.replace(";", " ").split():
            return cls.restore(puzzle, written)
        return cls.of(puzzle, puzzle.read(written).cards)

    @classmethod
    def restore(cls, puzzle: Puzzle, text: str) -> "Draft":
        """The inverse of `str`. Each card must be readable, but may be there twice."""
        hand = puzzle.hand
        lines = (line.partition("#")[0].strip("; \t") for line in text.splitlines())
        rounds = [[word.strip() for word in line.split(";")] for line in lines if line]
        if len(rounds) > puzzle.rounds or any(len(words) > hand.per_round for words in rounds):
            raise ProgramError(Message("program_editor.too_many_cards"))
        padded = (word for words in rounds for word in (words + [EMPTY] * SLOTS)[: hand.per_round])
        return cls.of(puzzle, [None if word == EMPTY else hand.read_card(word) for word in padded])

    def __str__(self) -> str:
        words = [str(card or EMPTY) for card in self.cards]
        while words and words[-1] == EMPTY:
            words.pop()
        size = self.puzzle.hand.per_round
        return "\n".join("; ".join(words[at : at + size]) for at in range(0, len(words), size))

    @property
    def program(self) -> Program:
        """The cards up to the first empty slot."""
        return Program.of(before_first_gap(self.cards), self.puzzle.hand.per_round)

    def round_of(self, index: int) -> range:
        """The indices of the round that an index is in."""
        size = self.puzzle.hand.per_round
        return range(index - index % size, index - index % size + size)

    def with_card(self, index: int, card: Card | None) -> "Draft":
        return replace(self, cards=(*self.cards[:index], card, *self.cards[index + 1 :]))

    def swapped(self, one: int, other: int) -> "Draft":
        return self.with_card(one, self.cards[other]).with_card(other, self.cards[one])

    def open_decision(self, index: int) -> Played | None:
        """The first decision that a slot's card leaves open or gets wrong, even a forced one."""
        card, before = self.cards[index], self.previews[index].before
        if card is None or before.winner:
            return None
        blanks = [_UNANSWERED] * (len(CHOICES[card.name]) - len(card.choices))
        played = play_slot(self.puzzle, before, Card(card.name, (*card.choices, *blanks)))
        return played if played.state.decision else None

    def lacks_choice(self, index: int) -> bool:
        """Whether a slot's card is right as far as it goes, but has a choice still to be made."""
        card, asked = self.cards[index], self.open_decision(index)
        decision = asked.state.decision if asked and not self._repetition(index) else None
        return bool(card and decision and decision.place >= len(card.choices))

    @property
    def previews(self) -> list[SlotPreview]:
        """One for each slot, and a last one for the end."""
        return self._preview[0]

    @property
    def events(self) -> list[Event]:
        """All that happens if empty and broken slots are skipped."""
        return self._preview[1]

    @cached_property
    def _preview(self) -> tuple[list[SlotPreview], list[Event]]:
        puzzle, state = self.puzzle, self.puzzle.engine_state()
        previews: list[SlotPreview] = []
        events: list[Event] = []
        for index, card in enumerate(self.cards):
            preview = SlotPreview(state, len(events))
            if not state.winner:
                played = play_slot(puzzle, state, card or WAIT)
                planks = enumerate(picked_planks(played.events, puzzle.you))
                preview = preview._replace(misfits=tuple(at for at, p in planks if not p.span))
                if problem := self._repetition(index) or played.problem:
                    played = play_slot(puzzle, state, WAIT)
                preview = preview._replace(problem=problem, warning=self._warning(played.events))
                state, events = played.state, events + played.events
            previews.append(preview)
            while not state.winner and puzzle.hand.per_round <= state.slot < SLOTS:
                state, sat_out, _ = play_slot(puzzle, state, WAIT)
                events += sat_out
        return [*previews, SlotPreview(state, len(events))], events

    def _repetition(self, index: int) -> Message | None:
        card = self.cards[index]
        earlier = self.cards[self.round_of(index).start : index]
        if card and any(other and repeated_card([other, card]) for other in earlier):
            return Message("program_editor.card_twice", card=card.name)
        return None

    def _warning(self, events: list[Event]) -> Wording | None:
        failures = (e for e in events if isinstance(e, Cancelled | Fell | Wasted))
        return next((narrate(e) for e in failures if e.colour == self.puzzle.you), None)
