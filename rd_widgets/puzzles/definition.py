"""What a puzzle consists of: a position, a hand, scripted rivals and a number of rounds."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import TypeVar

from rd_widgets.common.errors import PuzzleError
from rd_widgets.common.files import bundled_folder
from rd_widgets.common.text import Message
from rd_widgets.common.text.messages import Said
from rd_widgets.common.text.translating import Authored
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.rules.cards import FULL_HAND, SLOTS, WAIT, Card, Program
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.position import Position
from rd_widgets.rules.programs import Hand
from rd_widgets.rules.refusals import refuse_rules
from rd_widgets.rules.state import State
from rd_widgets.rules.switches import Rules, WrittenRules, read_rules

_Self = TypeVar("_Self", bound="PuzzleDefinition")  # jedi takes `Self` for the base class


def puzzle_words(text: str) -> str:
    """A text that the bundled puzzles' catalogues may translate, wherever its puzzle came from."""
    return text if isinstance(text, Said | Authored) else Authored(text, _bundled_folder())


_bundled_folder = cache(partial(bundled_folder, "puzzles"))


@dataclass(frozen=True, repr=False)
class PuzzleDefinition:
    """Reach your goal in so many rounds. You have the first seat; the rivals follow clockwise."""

    title: str
    position: Position
    rounds: int
    first: str
    cards: tuple[str, ...] = FULL_HAND
    scripts: FrozenDict[str, Program] = field(default_factory=FrozenDict)
    brief: str = ""
    par: int | None = None
    concepts: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    name: str = field(default="", compare=False)  # of its file, if it has one
    # These two follow from the position. They are fields so that the order of seats is compared.
    you: str = field(init=False)
    rivals: tuple[str, ...] = field(init=False)  # clockwise after you

    def __post_init__(self) -> None:
        you, *rivals = self.position.seats
        object.__setattr__(self, "position", InspectablePosition(*self.position))
        object.__setattr__(self, "title", puzzle_words(self.title))
        object.__setattr__(self, "brief", puzzle_words(self.brief))
        object.__setattr__(self, "hints", tuple(map(puzzle_words, self.hints)))
        object.__setattr__(self, "you", you)
        object.__setattr__(self, "rivals", tuple(rivals))

    @property
    def goal(self) -> str:
        """The village that you must reach."""
        return self.position.seats[self.you].goal

    @property
    def rules(self) -> Rules:
        """The what-if switches."""
        return self.position.rules

    def with_rules(self: _Self, rules: WrittenRules) -> _Self:
        """The same board under other rules, without the par and hints, which may not hold there.

        >>> puzzle = rd.load_puzzle("first-steps").with_rules({"move2": "exactly two"})
        >>> puzzle.rules.move2
        'exactly two'
        """
        wanted = read_rules(rules)
        if wanted == self.rules:
            return self
        if problem := refuse_rules(self.position, wanted):
            raise PuzzleError(Message("switch.choose_others", problem=problem))
        position = self.position._replace(rules=wanted)
        return replace(self, position=position, par=None, hints=(), name="")

    @cached_property
    def hand(self) -> Hand:
        """What you may write."""
        return Hand(self.position.board, self.you, self.rivals, self.cards)

    @cached_property
    def fingerprint(self) -> str:
        """Tells puzzles apart by how they play, whatever their words. Progress files hold it."""
        position = self.position
        scripts = [str(self.scripts.get(rival, "")) for rival in self.rivals]
        facts = [
            *(position.board.villages, position.board.islands, list(position.seats.items())),
            *(position.to_dict(), self.rounds, self.first, sorted(self.hand.playable), scripts),
        ]
        if switches := position.rules.changed:
            facts.append(switches)
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]

    def engine_state(self) -> State:
        """The engine's state before the first card."""
        return State.start(self.position, self.first)

    def turn_orders(self) -> list[tuple[str, ...]]:
        """Each round's turn order, as the engine passes the first-player card on."""
        state, orders = self.engine_state(), []
        for _ in range(self.rounds):
            orders.append(order := state.next_slot().order)
            state = state._replace(order=order, slot=SLOTS)
        return orders

    def scripted(self, rival: str, round: int, slot: int) -> Card:
        """A rival's card in a slot. A script repeats, and is filled up with `wait`."""
        script = self.scripts.get(rival)
        cards = script[(round - 1) % len(script)] if script else ()
        return cards[slot - 1] if slot <= len(cards) else WAIT

    def read(self, program: object) -> Program:
        """A program, in notation or Python lists, checked against this puzzle's hand and board."""
        return self.hand.read_program(program, self.rounds)
