"""What a bot is, what it is shown, and how its answers are read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from rd_widgets.errors import ProgramError, RiverError
from rd_widgets.narration import explain
from rd_widgets.phrases import counted, listed, quoted
from rd_widgets.rules.cards import SLOTS, Card, Choice, cards_in_hand, choice_text
from rd_widgets.rules.choices import read_choice
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.position import Position
from rd_widgets.rules.programs import Hand
from rd_widgets.rules.state import State


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """All that one player may know. Nothing in it leads to another's face-down cards."""

    colour: str
    state: State  # the engine's, for looking ahead; cards enter it only as they are turned up
    cards: tuple[Card, ...]  # your own program for this round, once it is down
    history: tuple[FrozenDict[str, Card], ...]  # each slot turned up so far, by colour
    random: Random  # yours alone, and seeded from the game

    @property
    def position(self) -> Position:
        """Where every piece is."""
        return self.state.position

    @property
    def rivals(self) -> tuple[str, ...]:
        """The other colours, clockwise."""
        return rivals_of(self.position, self.colour)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that you can program."""
        return cards_in_hand(self.colour, self.position.seats)

    @property
    def round(self) -> int:
        """The round being programmed or played, from 1."""
        return self.state.round if self.decision else self.state.next_slot()[0]

    @property
    def slot(self) -> int:
        """The slot being played, from 1, or 0 while you program."""
        return self.state.slot if self.decision else 0

    @property
    def order(self) -> tuple[str, ...]:
        """This round's turn order."""
        return self.state.order if self.decision else self.state.next_slot()[2]

    @property
    def decision(self) -> Decision | None:
        """What you must choose now, with its `card` and `kind`. None while you program."""
        return self.state.decision

    @property
    def options(self) -> Sequence[Choice]:
        """The legal answers to the decision."""
        return self.decision.options if self.decision else ()

    def __repr__(self) -> str:
        task = f"a {self.decision.kind} for {self.decision.card}" if self.decision else "five cards"
        return f"<View for {self.colour} in round {self.round}, to choose {task}>"


@dataclass(frozen=True)
class Bot:
    """Two functions of a `View`. Where `choose` is missing or returns None, greedy chooses."""

    program: Callable[[View], Any]
    choose: Callable[[View], Any] | None = None
    name: str = ""


def rivals_of(position: Position, colour: str) -> tuple[str, ...]:
    """The other colours, clockwise from this one."""
    return State.start(position, colour).order[1:]


def read_program(position: Position, colour: str, written: object) -> tuple[Card, ...]:
    """Five different cards, from cards, their names or a line of notation."""
    cards = Hand(position.board, colour, rivals_of(position, colour)).read_round(written)
    if len(cards) < SLOTS:
        raise ProgramError(f"This round has {counted(len(cards), 'card')}, but it needs {SLOTS}.")
    for card in cards:
        if card.choices and card.name != "dragon":
            raise ProgramError(
                f'Write just "{card.name}", not {quoted(card)}. In the whole game you choose '
                "when the card comes up."
            )
    return cards


def read_answer(state: State, written: object) -> Choice:
    """One of the pending decision's options, however it is spelt."""
    if state.decision is None:
        raise RiverError("There is nothing to choose just now.")
    options = state.decision.options
    choice = read_choice(state.position.board, state.decision.kind, written)
    if choice in options:
        return choice
    why = state.refusal(choice)
    cause = explain(why) if why else f"{choice_text(choice)} is not an option."
    legal = f" You could choose {listed(options, 'or')}." if isinstance(options, tuple) else ""
    raise RiverError(cause + legal)
