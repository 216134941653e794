"""A puzzle as a graph to search: a state between two slots, and the actions that lead on."""

from collections.abc import Iterator, Mapping
from typing import Self, cast

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.text import Message, say
from rd_widgets.drawing.inspectable import InspectablePosition
from rd_widgets.drawing.pictured import HasPicture
from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.puzzles.runs import answer_decisions, play_slot, rivals_cards
from rd_widgets.rules.cards import SLOTS, WAIT, Card, Choice, slot_number
from rd_widgets.rules.names import unread_span
from rd_widgets.rules.state import State


class ListedCard(Card):
    """A card from `PuzzleState.actions`. It equals the same card made in any other way.

    Listing it played most of its slot, so it keeps the rest for `after`: the state that it is
    from, the engine's before its last choice, that choice, and the rivals' cards.
    """

    __slots__ = ("rest",)
    rest: tuple["PuzzleState", State, Choice | None, Mapping[str, Card]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and (self.name, self.choices) == (other.name, other.choices)

    __hash__ = Card.__hash__

    def __lt__(self, other: Card) -> bool:
        """So that paths can break a tie in `heapq`."""
        return str(self) < str(other)


class PuzzleState(HasPicture):
    """A puzzle between two slots. It never changes, so it can go in a set or a dictionary.

    Two are equal when they have the same position, the same slot and the same cards left.

    >>> state = rd.load_puzzle("first-steps").start()
    >>> state.after("move A-west").after("move2 east").solved
    True
    """

    __slots__ = ("_engine", "_hash", "_puzzle", "_used")

    def __init__(self, puzzle: PuzzleDefinition) -> None:
        self._puzzle, self._engine = puzzle, puzzle.engine_state()
        self._used = frozenset[str]()  # the cards of this round so far
        self._hash = 0

    @property
    def position(self) -> InspectablePosition:
        """Where every piece is."""
        return cast(InspectablePosition, self._engine.position)

    @property
    def you(self) -> str:
        """Your colour."""
        return self._puzzle.you

    @property
    def solved(self) -> bool:
        """Whether you have reached your goal."""
        return self._engine.winner == self._puzzle.you

    @property
    def slots(self) -> int:
        """How many slots have been played, counted as par is."""
        return slot_number(self._engine.round, self._engine.slot)

    def actions(self) -> list[Card]:
        """Every card that you can play in the next slot, with every way to make its choices.

        In a slot that you sit out, the only action is `wait`. When the puzzle is over, there are
        no actions.

        >>> rd.load_puzzle("first-steps").start().actions()
        [move("A-west"), move2("A-west"), move2("A-east")]
        """
        if self._is_over():
            return []
        engine, you, actions = self._engine, self._puzzle.you, list[Card]()
        rivals = rivals_cards(self._puzzle, engine)
        for card in self._cards_left():
            turned_up, _ = engine.reveal({**rivals, you: card})
            for choices, waiting, last in _ways_to_choose(turned_up, rivals, you, card.choices):
                actions.append(action := ListedCard(card.name, choices))
                object.__setattr__(action, "rest", (self, waiting, last, rivals))
        return actions

    def after(self, action: object) -> Self:
        """The state after the next slot, in which you play this card and the rivals play theirs.

        Raises `ProgramError` if the card cannot be played.

        >>> state = rd.load_puzzle("first-steps").start()
        >>> state.after(rd.move2("A-east")).position.pawns
        {'red': 'A-east'}
        """
        # A copy of an action has no `rest`.
        if isinstance(action, ListedCard) and hasattr(action, "rest") and action.rest[0] is self:
            _, engine, last, rivals = action.rest
            if last is not None:
                engine = answer_decisions(engine.choose(last)[0], rivals, self._puzzle.you).state
            return self._following(engine, action.name)
        card = self._read(action)
        played = play_slot(self._puzzle, self._engine, card)
        if played.problem:
            round, slot, _ = self._engine.next_slot()
            why = played.problem
            raise ProgramError(Message("run.illegal", round=round, slot=slot, card=card, why=why))
        return self._following(played.state, card.name)

    def _is_over(self) -> bool:
        return bool(self._engine.winner) or self.slots == self._puzzle.rounds * SLOTS

    def _cards_left(self) -> list[Card]:
        hand = self._puzzle.hand
        if self._engine.slot % SLOTS >= hand.per_round:
            return [WAIT]
        return [card for card in hand.blank_cards if card.name not in self._used]

    def _read(self, action: object) -> Card:
        if self._is_over():
            raise ProgramError(Message("run.is_over"))
        if self._cards_left() == [WAIT]:
            if action in (WAIT, WAIT.name):
                return WAIT
            raise ProgramError(Message("run.sitting_out"))
        card = self._puzzle.hand.read_card(action)
        if card.name in self._used:
            raise ProgramError(Message("program.card_twice", card=card.name))
        return card

    def _following(self, engine: State, card: str) -> Self:
        state = object.__new__(type(self))
        state._puzzle, state._engine, state._hash = self._puzzle, engine, 0
        state._used = self._used | {card} if engine.slot < SLOTS else frozenset()
        return state

    def __hash__(self) -> int:
        self._hash = self._hash or hash((self._engine, self._used))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """Without the hash, which differs in another Python."""
        fields = {"_puzzle": self._puzzle, "_engine": self._engine, "_used": self._used, "_hash": 0}
        return object.__new__, (type(self),), (None, fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PuzzleState) and (self._used, self._engine, self._puzzle) == (
            other._used,
            other._engine,
            other._puzzle,
        )

    def __lt__(self, other: "PuzzleState") -> bool:
        """The one that is further on comes first, which is how A* best breaks a tie."""
        return self.slots > other.slots

    def __repr__(self) -> str:
        return say("puzzle.state_repr", slots=self.slots, at=self.position.pawns[self.you])

    def _svg(self, animated: bool) -> str:
        return self.position.to_svg()


def _ways_to_choose(
    engine: State, rivals: Mapping[str, Card], you: str, made: tuple[Choice, ...]
) -> Iterator[tuple[tuple[Choice, ...], State, Choice | None]]:
    """Each way to finish your card's choices, with the last one left to make if it can be."""
    engine = answer_decisions(engine, rivals, you).state
    if not (decision := engine.decision):
        yield made, engine, None
        return
    if len(made) < decision.place:
        made = (*made, unread_span(engine.position.board.points))
    if decision.kind == "number" or (engine.tasks and engine.tasks[0][0] == you):
        for option in decision.options:
            yield from _ways_to_choose(engine.choose(option)[0], rivals, you, (*made, option))
    else:
        for option in decision.options:
            yield (*made, option), engine, option
