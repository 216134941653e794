"""Hints, one at a time: the author's, then where the learner's program goes wrong, then a card."""

import threading
from bisect import bisect_left
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from rd_widgets.puzzle.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import Card, Program
from rd_widgets.solver.limits import TIME_LIMIT, Limit
from rd_widgets.solver.solving import Solution, shortest
from rd_widgets.text import Message, Wording, say, sentences

Prefix = tuple[Card, ...]  # the first cards of a program

_OFFER = Message("hint.offer")


@dataclass(frozen=True, repr=False)
class Hint:
    """A hint. It may point at the card at `index` in `program.cards`, and give a `card` away."""

    reason: Wording
    number: int
    index: int | None = None
    card: Card | None = None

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

    good: Prefix
    wrong: Card | None
    latest: int | None


class Hints:
    """The hints for one puzzle. `count` were asked for, and `cards_given` of them gave a card."""

    def __init__(self, puzzle: Puzzle, *, count: int = 0, cards_given: int = 0) -> None:
        self.puzzle = puzzle
        self.count = count
        self.cards_given = cards_given
        self._told: _Finding | None = None
        self._given: set[tuple[Prefix, Card]] = set()
        self._ways_on: dict[Prefix, Solution | None] = {}

    def next(self, program: object = "", *, stop: threading.Event | None = None) -> Hint:
        """The next hint for this program. An error, such as `NotKnownError`, counts nothing."""
        written = self.puzzle.read("" if program is None else program)
        if self.count < len(self.puzzle.hints):
            hint = self._hint(self.puzzle.hints[self.count])
        else:
            hint = self._from_program(written, Limit(TIME_LIMIT, stop))
        self.count += 1
        return hint

    def __repr__(self) -> str:
        return say("hint.repr", title=self.puzzle.title, used=self.count, given=self.cards_given)

    def _from_program(self, program: Program, limit: Limit) -> Hint:
        result, latest = self.puzzle.run(program), None
        if result.solved and (best := self._way_on((), limit)):
            if best.par == result.slots:
                return self._hint(Message("hint.at_par"))
            latest = best.par
        finding = self._find_fault(program.cards, latest, limit)
        if finding is None:
            return self._hint(Message("hint.unsolvable", rounds=self.puzzle.rounds))
        # A card is never given unasked: the same finding has to come up twice running.
        if finding == self._told:
            return self._give_card(finding.good, limit)
        hint = self._point_out(finding) if finding.wrong else self._encourage(finding.good, limit)
        self._told = finding
        return hint

    def _find_fault(self, cards: Prefix, latest: int | None, limit: Limit) -> _Finding | None:
        """More cards never make a dead end solvable again, so halving finds the first bad one."""

        def is_dead_end(count: int) -> bool:
            return self._way_on(cards[:count], limit, latest) is None

        if not is_dead_end(len(cards)):
            return _Finding(cards, None, latest)
        good = bisect_left(range(len(cards)), True, key=is_dead_end) - 1
        return _Finding(cards[:good], cards[good], latest) if good >= 0 else None

    def _way_on(self, cards: Prefix, limit: Limit, latest: int | None = None) -> Solution | None:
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
        result = self.puzzle.run(Program.of((*good, wrong), self.puzzle.hand.per_round))
        round, slot = self.puzzle.hand.where(len(good))
        if result.outcome == "illegal":
            fault = result.reason
        elif latest:
            fault = Message("hint.misses_par", card=wrong, round=round, slot=slot, par=latest)
        else:
            fault = Message("hint.dead_end", card=wrong, round=round, slot=slot)
        before = Message("hint.keep_the_rest") if good else None
        return self._hint(sentences(fault, before, _OFFER), len(good))

    def _encourage(self, cards: Prefix, limit: Limit) -> Hint:
        way = self._way_on(cards, limit)
        assert way
        needed = len(way.program.cards) - len(cards)
        if not cards:
            outlook = Message("hint.not_begun", cards=needed)
        elif self.puzzle.par and way.par > self.puzzle.par:
            outlook = Message("hint.on_a_slow_way", cards=needed)
        else:
            outlook = Message("hint.on_the_way", cards=needed)
        return self._hint(sentences(outlook, _OFFER))

    def _give_card(self, good: Prefix, limit: Limit) -> Hint:
        way = shortest(self.puzzle, good, limit=limit)
        assert way
        card = way.program.cards[len(good)]
        if (good, card) not in self._given:
            self._given.add((good, card))
            self.cards_given += 1
        round, slot = self.puzzle.hand.where(len(good))
        return self._hint(Message("hint.card", round=round, slot=slot, card=card), len(good), card)

    def _hint(self, reason: Wording, index: int | None = None, card: Card | None = None) -> Hint:
        return Hint(reason, self.count + 1, index, card)


def hints(puzzle: PuzzleSource, *, count: int = 0, cards_given: int = 0) -> Hints:
    """Hints for a puzzle: call `.next(program)` for each. The counters restore saved progress."""
    return Hints(load_puzzle(puzzle), count=count, cards_given=cards_given)
