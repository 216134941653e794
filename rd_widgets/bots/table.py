"""The table of a whole game: the face-down cards, whose turn it is, and how it ends."""

from typing import NamedTuple

from rd_widgets.bots.protocol import read_answer, read_program
from rd_widgets.bots.saving import Step
from rd_widgets.errors import RiverError
from rd_widgets.phrases import listed, quoted
from rd_widgets.rules.cards import SLOTS, Card, choice_text
from rd_widgets.rules.choices import read_colour
from rd_widgets.rules.events import Event
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.position import Position
from rd_widgets.rules.standard import DRAW_AFTER_ROUNDS
from rd_widgets.rules.state import Advance, State


class Forfeit(NamedTuple):
    """A bot has left the game, and the report says why."""

    colour: str
    round: int
    report: str


class Table:
    """A game that takes its players' answers and records each step. It never asks a bot."""

    def __init__(self, start: Position, first: str | None, people: tuple[str, ...]) -> None:
        self.start, self.people = start, people
        self.first = next(iter(start.seats)) if first is None else self._seated(first)
        self.state = State.start(start, self.first)
        self.events: list[Event] = []
        self.forfeits: list[Forfeit] = []
        self._programs: dict[str, tuple[Card, ...]] = {}
        self._history: tuple[FrozenDict[str, Card], ...] = ()
        self._steps: list[Step] = []
        self._answers = dict.fromkeys(start.seats, 0)

    @property
    def playing(self) -> tuple[str, ...]:
        """The colours that have not forfeited, clockwise."""
        out = [forfeit.colour for forfeit in self.forfeits]
        return tuple(colour for colour in self.start.seats if colour not in out)

    @property
    def round(self) -> int:
        """The round being programmed or played or, once the game is over, the last one."""
        state = self.state
        is_next = state.slot == SLOTS and not (state.decision or state.winner or self.is_draw)
        return state.round + is_next

    @property
    def winner(self) -> str | None:
        """Who reached their goal, or was left alone when all the others had forfeited."""
        if self.forfeits and len(left := self.playing) == 1:
            # A bot must give one legal answer, or of two broken ones the second would always win.
            return left[0] if left[0] in self.people or self._answers[left[0]] else None
        return self.state.winner

    @property
    def is_draw(self) -> bool:
        """Whether bots alone have played their last round with no winner, or all forfeited."""
        state = self.state
        is_late = (state.round, state.slot) == (DRAW_AFTER_ROUNDS, SLOTS) and not state.decision
        return (is_late and not self.people and not self.winner) or not self.playing

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return bool(self.winner) or self.is_draw

    @property
    def outcome(self) -> str:
        """How the game ended, in a sentence. It is empty until then."""
        if self.winner:
            how = f"in round {self.round}" if self.state.winner else "by forfeit"
            return f"{self.winner.title()} wins {how}."
        if not self.playing:
            return "It is a draw, because every bot forfeited."
        return f"It is a draw after {DRAW_AFTER_ROUNDS} rounds." if self.is_draw else ""

    @property
    def to_program(self) -> tuple[str, ...]:
        """The colours, people and bots, whose cards for this round are not yet down."""
        if self.state.decision or self.is_over:
            return ()
        return tuple(colour for colour in self.playing if colour not in self._programs)

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The people who must program or choose before the game can go on."""
        decision = None if self.is_over else self.state.decision
        due = (decision.colour,) if decision else self.to_program
        return tuple(colour for colour in due if colour in self.people)

    @property
    def decisions(self) -> int:
        """How many choices have been made on the board."""
        return sum(step[0] == "choose" for step in self._steps)

    def cards(self, colour: str) -> tuple[Card, ...]:
        """A colour's five cards for this round, face-down ones too, or none if not yet down."""
        return self._programs.get(self._seated(colour), ())

    def program(self, colour: str, cards: object) -> None:
        """Put a colour's five cards face down. They may be cards, names or a line of notation."""
        colour = self._seated(colour)
        self._check_not_over()
        if colour not in self.to_program:
            raise RiverError(f"{colour.title()} has no cards to put down just now.")
        self._programs[colour] = read = read_program(self.state.position, colour, cards)
        self._answers[colour] += 1
        self._steps.append(("program", colour, "; ".join(map(str, read))))

    def choose(self, choice: object) -> list[Event]:
        """Answer `state.decision`, and give the events that follow. A refusal changes nothing."""
        self._check_not_over()
        read = read_answer(self.state, choice)
        assert self.state.decision
        self._answers[self.state.decision.colour] += 1
        return self._advance(("choose", choice_text(read)), self.state.choose(read))

    def _seated(self, written: object) -> str:
        if (colour := read_colour(written)) not in self.start.seats:
            raise RiverError(
                f"{colour.title()} is not playing. Use {listed(self.start.seats, 'or')}."
            )
        return colour

    def _check_not_over(self) -> None:
        if self.is_over:
            raise RiverError(f"The game is over. {self.outcome}")

    def _reveal(self) -> None:
        if self.to_program:
            raise RiverError("Not everybody has put their cards down.")
        slot = self.state.next_slot()[1]
        cards = FrozenDict((colour, self._programs[colour][slot - 1]) for colour in self.playing)
        self._advance(("reveal",), self.state.reveal(cards))
        self._history += (cards,)

    def _forfeit(self, colour: str, report: str) -> None:
        """The pawn stays where it is and plays no more cards."""
        self.forfeits.append(Forfeit(colour, self.round, report))
        if self.state.decision:
            self._advance(("forfeit", colour, report), self.state.without(colour))
        else:
            self._steps.append(("forfeit", colour, report))

    def _advance(self, step: Step, advance: Advance) -> list[Event]:
        self.state, events = advance
        self.events += events
        self._steps.append(step)
        if self.state.slot == SLOTS and not self.state.decision:
            self._programs = {}
        return events

    def _replay(self, step: Step) -> None:
        self._check_not_over()
        decision = self.state.decision
        match step:
            case ("program", colour, cards):
                self.program(colour, cards)
            case ("choose", choice):
                self.choose(choice)
            case ("reveal",) if not decision:
                self._reveal()
            case ("forfeit", colour, report) if colour not in self.people and colour in (
                (decision.colour,) if decision else self.to_program
            ):
                self._forfeit(colour, report)
            case _:
                raise RiverError(f"{quoted(' '.join(step))} cannot happen here.")
