"""What a hint asks a player to do. Its next step is worked out from the slots as they are now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rd_widgets.common.text import Message, sentences
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.planks import PickedPlank, picked_planks
from rd_widgets.puzzles.runs import Result
from rd_widgets.rules.cards import Card, Program

Slots = tuple[Card | None, ...]  # the first slots of a program; None is an empty one


class TaskStep(NamedTuple):
    """What is left to do, and the index of the slot in which that begins."""

    words: Message
    at: int


@dataclass(frozen=True)
class PlayCard:
    """Play a `card` straight after the cards `before`."""

    puzzle: Puzzle
    before: tuple[Card, ...]
    card: Card

    @property
    def index(self) -> int:
        return len(self.before)

    @property
    def words(self) -> Message:
        round, slot = self.puzzle.hand.where(self.index)
        wasting = self.wasting
        card = self.card.name if wasting else self.card
        return sentences(Message("hint.card", round=round, slot=slot, card=card), *wasting)

    @property
    def wasting(self) -> list[Message]:
        """A sentence for each plank, if one is wasted on purpose. Notation cannot say that."""
        events = self._run(self.card).events[len(self._run().events) :]
        planks = picked_planks(events, self.puzzle.you)
        if all(span for _, span in planks):
            return []
        return [_about_plank(plank, planks[:at]) for at, plank in enumerate(planks)]

    def is_met_by(self, card: Card | None) -> bool:
        """Whether a card does the same in this slot, however its choices are written."""
        if card is None or card.name != self.card.name:
            return False
        return self._run(card).state == self._run(self.card).state

    def twin_in(self, cards: Slots) -> int | None:
        """The index of a card of this name later in the round, which has room for only one."""
        where = self.puzzle.hand.where
        for at, other in enumerate(cards[self.index + 1 :], self.index + 1):
            if other and other.name == self.card.name and where(at)[0] == where(self.index)[0]:
                return at
        return None

    def next_step(self, cards: Slots) -> TaskStep | None:
        """None once it is done, or the cards before it are others."""
        there = cards[self.index] if self.index < len(cards) else None
        is_whole = there and len(there.choices) >= len(self.card.choices)
        if cards[: self.index] != self.before or (is_whole and self.is_met_by(there)):
            return None
        if (twin := self.twin_in(cards)) is None:
            return TaskStep(self.words, self.index)
        delete = Message("hint.make_room", card=cards[twin], slot=self.puzzle.hand.where(twin)[1])
        return TaskStep(sentences(delete, self.words), twin)

    def _run(self, *cards: Card) -> Result:
        return self.puzzle.run(Program.of((*self.before, *cards), self.puzzle.hand.per_round))


@dataclass(frozen=True)
class MoveCard:
    """Bring the player's own card forward from later in its round."""

    play: PlayCard

    def next_step(self, cards: Slots) -> TaskStep | None:
        play, now = self.play, self.play.twin_in(cards)
        if now is None or cards[: play.index] != play.before or not play.is_met_by(cards[now]):
            return None
        (round, slot), (_, at) = map(play.puzzle.hand.where, (play.index, now))
        words = Message("hint.move_card", round=round, slot=slot, card=cards[now], now=at)
        return TaskStep(words, now)


@dataclass(frozen=True)
class CloseGaps:
    """Move the `cards` together, in the order that they have."""

    puzzle: Puzzle
    cards: tuple[Card, ...]

    def next_step(self, cards: Slots) -> TaskStep | None:
        if tuple(filter(None, cards)) != self.cards or None not in cards[: len(self.cards)]:
            return None
        round, slot = self.puzzle.hand.where(gap := cards.index(None))
        after_gap = next(at for at in range(gap, len(cards)) if cards[at])
        return TaskStep(Message("hint.close_the_gap", round=round, slot=slot), after_gap)


HintTask = PlayCard | MoveCard | CloseGaps


def _about_plank(plank: PickedPlank, earlier: Sequence[PickedPlank]) -> Message:
    number, span = plank
    if span:
        return Message("hint.then_lay" if earlier else "hint.lay", number=number, span=span)
    if plank in earlier:
        return Message("hint.waste_again", number=number)
    return Message("hint.then_waste" if earlier else "hint.waste", number=number)
