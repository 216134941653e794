"""Hints, one at a time: the author's, then where the learner's program goes wrong, then a card."""

import threading
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from rd_widgets.common.text import Message, Wording, say, sentences
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.runs import Result
from rd_widgets.puzzles.solver.limits import TIME_LIMIT, Limit
from rd_widgets.puzzles.solver.solving import Solution, shortest
from rd_widgets.puzzles.solver.tasks import CloseGaps, HintTask, MoveCard, PlayCard, Slots
from rd_widgets.rules.cards import Card, Program, before_first_gap, repeated_card

_OFFER = Message("hint.offer")


@dataclass(frozen=True, repr=False)
class Hint:
    """A hint. It may point at the card at `index` in `program.cards`, and give a `card` away."""

    reason: Wording
    number: int
    index: int | None = None
    card: Card | None = None
    task: HintTask | None = field(default=None, compare=False)

    @property
    def text(self) -> str:
        """The hint in words."""
        return str(self.reason)

    def __repr__(self) -> str:
        return f"{self._heading()} {self.text}"

    def _repr_html_(self) -> str:
        return f"<p><strong>{self._heading()}</strong> {escape(self.text)}</p>"

    def _heading(self) -> Message:
        return Message("hint.heading", number=self.number)


class _Finding(NamedTuple):
    """The cards that can stay, the one after them that cannot, and the slot to arrive by."""

    good: Slots
    wrong: Card | None
    latest: int | None


class Hints:
    """The hints for one puzzle. `count` were asked for, and `cards_given` of them gave a card.

    `given` names each of those cards with its place, so that none counts twice.
    """

    def __init__(self, puzzle: Puzzle, *, count: int = 0, cards_given: int = 0) -> None:
        self.puzzle = puzzle
        self.count = count
        self.cards_given = cards_given
        self.given: set[str] = set()
        self._told: _Finding | None = None
        self._ways_on: dict[Slots, Solution | None] = {}

    def next(self, program: object = "", *, stop: threading.Event | None = None) -> Hint:
        """The next hint for this program. An error, such as `NotKnownError`, counts nothing.

        >>> hints = rd.hints("missing-plank")
        >>> hints.next("move2 east").number
        1
        >>> print(hints.next("move2 east").text)
        Lay the plank first. Then move2 can take two steps.
        """
        written = self.puzzle.read("" if program is None else program)
        return self.next_for_slots(written.cards, stop=stop)

    def next_for_slots(
        self,
        cards: Sequence[Card | None],
        own: Collection[Card] = (),
        *,
        stop: threading.Event | None = None,
    ) -> Hint:
        """`next`, for slots that may be empty. Being told to move one's `own` card is free."""
        if self.count < len(self.puzzle.hints):
            hint = self._hint(self.puzzle.hints[self.count])
        else:
            hint = self._from_slots(_trimmed(cards), own, Limit(TIME_LIMIT, stop))
        self.count += 1
        return hint

    def __repr__(self) -> str:
        return say("hint.repr", title=self.puzzle.title, used=self.count, given=self.cards_given)

    def _from_slots(self, cards: Slots, own: Collection[Card], limit: Limit) -> Hint:
        result, latest = self._run(cards), None
        if result.solved and (best := self._way_on((), limit)):
            if best.par == result.slots:
                return self._hint(Message("hint.at_par"))
            latest = best.par
        finding = self._find_fault(cards, latest, limit)
        if finding is None:
            return self._hint(Message("hint.unsolvable", rounds=self.puzzle.rounds))
        if None in cards and not result.solved and self._is_better_together(cards, limit):
            together = CloseGaps(self.puzzle, tuple(filter(None, cards)))
            return self._set_task(together, cards, cards.index(None))
        # A card is never given unasked: the same finding has to come up twice running.
        if finding == self._told:
            return self._give_card(finding.good, cards, own, limit)
        hint = self._point_out(finding) if finding.wrong else self._encourage(finding.good, limit)
        self._told = finding
        return hint

    def _run(self, cards: Slots) -> Result:
        return self.puzzle.run(Program.of(before_first_gap(cards), self.puzzle.hand.per_round))

    def _find_fault(self, cards: Slots, latest: int | None, limit: Limit) -> _Finding | None:
        """More cards never make a dead end solvable again, so halving finds the first bad one."""

        def is_dead_end(count: int) -> bool:
            return self._way_on(_trimmed(cards[:count]), limit, latest) is None

        if not is_dead_end(len(cards)):
            return _Finding(cards, None, latest)
        good = bisect_left(range(len(cards)), True, key=is_dead_end) - 1
        return _Finding(cards[:good], cards[good], latest) if good >= 0 else None

    def _is_better_together(self, cards: Slots, limit: Limit) -> bool:
        """Whether closing the gaps between the cards leads to the goal sooner than filling them."""
        together = tuple(card for card in cards if card)
        if any(map(repeated_card, Program.of(together, self.puzzle.hand.per_round))):
            return False
        closed, filled = self._way_on(together, limit), self._way_on(cards, limit)
        return bool(closed and (not filled or closed.par < filled.par))

    def _way_on(self, cards: Slots, limit: Limit, latest: int | None = None) -> Solution | None:
        """The quickest way on from some cards, if it arrives by slot `latest`."""
        if cards not in self._ways_on:
            found = shortest(self.puzzle, cards, limit=limit, latest=latest, natural=False)
            if found or latest is None:
                self._ways_on[cards] = found
        way = self._ways_on.get(cards)
        return way if way and way.par <= (latest or way.par) else None

    def _point_out(self, finding: _Finding) -> Hint:
        good, wrong, latest = finding
        assert wrong
        result = self._run((*good, wrong))
        round, slot = self.puzzle.hand.where(len(good))
        if result.outcome == "illegal":
            fault = result.reason
        elif latest:
            fault = Message("hint.misses_par", card=wrong, round=round, slot=slot, par=latest)
        elif None in good:
            fault = Message("hint.dead_end_after_gap", card=wrong, round=round, slot=slot)
        else:
            fault = Message("hint.dead_end", card=wrong, round=round, slot=slot)
        before = Message("hint.keep_the_rest") if any(good) else None
        return self._hint(sentences(fault, before, _OFFER), len(good))

    def _encourage(self, cards: Slots, limit: Limit) -> Hint:
        way = self._way_on(cards, limit)
        assert way
        if None in cards:
            round, slot = self.puzzle.hand.where(gap := cards.index(None))
            fill = Message("hint.fill_the_gap", round=round, slot=slot)
            return self._hint(sentences(fill, _OFFER), gap)
        needed = len(way.program.cards) - len(cards)
        if not cards:
            outlook = Message("hint.not_begun", cards=needed)
        elif self.puzzle.par and way.par > self.puzzle.par:
            outlook = Message("hint.on_a_slow_way", cards=needed)
        else:
            outlook = Message("hint.on_the_way", cards=needed)
        return self._hint(sentences(outlook, _OFFER))

    def _give_card(self, good: Slots, cards: Slots, own: Collection[Card], limit: Limit) -> Hint:
        """The card for the first slot that is empty or wrong."""
        way = shortest(self.puzzle, good, limit=limit)
        assert way
        before = before_first_gap(good)
        play = PlayCard(self.puzzle, before, card := way.program.cards[len(before)])
        if (misplaced := MoveCard(play).next_step(cards)) and cards[misplaced.at] in own:
            return self._set_task(MoveCard(play), cards, misplaced.at, card)
        round, slot = self.puzzle.hand.where(play.index)
        if (name := f"{round}.{slot} {card}") not in self.given:
            self.given.add(name)
            self.cards_given += 1
        return self._set_task(play, cards, play.index, card)

    def _set_task(self, task: HintTask, cards: Slots, index: int, card: Card | None = None) -> Hint:
        step = task.next_step(cards)
        assert step
        return Hint(step.words, self.count + 1, index, card, task)

    def _hint(self, reason: Wording, index: int | None = None) -> Hint:
        return Hint(reason, self.count + 1, index)


def _trimmed(cards: Sequence[Card | None]) -> Slots:
    """Without the empty slots at the end."""
    return tuple(cards[: max((at for at, card in enumerate(cards, 1) if card), default=0)])


def hints(puzzle: PuzzleSource, *, count: int = 0, cards_given: int = 0) -> Hints:
    """Hints for a puzzle. Call `.next(program)` to get each one.

    To go on from earlier, give the `count` of hints and the `cards_given` so far.

    >>> hints = rd.hints("first-steps")
    >>> print(hints.next().text)
    Pawns stand on planks and in villages, never on stones. Count the steps.
    """
    return Hints(load_puzzle(puzzle), count=count, cards_given=cards_given)
