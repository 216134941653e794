"""Hints, one at a time: the author's, then where the learner's program goes wrong, then a card."""

from bisect import bisect_left
from dataclasses import dataclass
from html import escape
from threading import Event
from typing import NamedTuple

from rd_widgets.phrases import counted
from rd_widgets.puzzle.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.cards import Card, Program
from rd_widgets.solver.limits import TIME_LIMIT, Limit
from rd_widgets.solver.solving import Solution, shortest

Cards = tuple[Card, ...]

_OFFER = "Ask again to be given a card, which can cost a star."


@dataclass(frozen=True, repr=False)
class Hint:
    """A hint. It may point at the card at `index` in `program.cards`, and give a `card` away."""

    text: str
    number: int
    index: int | None = None
    card: Card | None = None

    def __repr__(self) -> str:
        return f"Hint {self.number}: {self.text}"

    def _repr_html_(self) -> str:
        return f"<p><strong>Hint {self.number}:</strong> {escape(self.text)}</p>"


class _Finding(NamedTuple):
    """The cards that can stay, the one after them that cannot, and the slot to arrive by."""

    good: Cards
    wrong: Card | None
    latest: int | None


class Hints:
    """The hints for one puzzle. `count` were asked for, and `cards_given` of them gave a card."""

    def __init__(self, puzzle: Puzzle, *, count: int = 0, cards_given: int = 0) -> None:
        self.puzzle = puzzle
        self.count = count
        self.cards_given = cards_given
        self._told: _Finding | None = None
        self._given: set[tuple[Cards, Card]] = set()
        self._ways_on: dict[Cards, Solution | None] = {}

    def next(self, program: object = "", *, stop: Event | None = None) -> Hint:
        """The next hint for this program. An error, such as `NotKnownError`, counts nothing."""
        written = self.puzzle.read("" if program is None else program)
        if self.count < len(self.puzzle.hints):
            hint = self._hint(self.puzzle.hints[self.count])
        else:
            hint = self._from_program(written, Limit(TIME_LIMIT, stop))
        self.count += 1
        return hint

    def __repr__(self) -> str:
        used, given = counted(self.count, "hint"), counted(self.cards_given, "card")
        return f'<Hints for "{self.puzzle.title}": {used} used, {given} given. Call .next(program)>'

    def _from_program(self, program: Program, limit: Limit) -> Hint:
        result, latest = self.puzzle.run(program), None
        if result.solved and (best := self._way_on((), limit)):
            if best.par == result.slots:
                return self._hint("Your program solves the puzzle at par. None is quicker.")
            latest = best.par
        finding = self._find_fault(program.cards, latest, limit)
        if finding is None:
            rounds = counted(self.puzzle.rounds, "round")
            return self._hint(f"It is not your fault: no program solves this puzzle in {rounds}.")
        # A card is never given unasked: the same finding has to come up twice running.
        if finding == self._told:
            return self._give_card(finding.good, limit)
        hint = self._point_out(finding) if finding.wrong else self._encourage(finding.good, limit)
        self._told = finding
        return hint

    def _find_fault(self, cards: Cards, latest: int | None, limit: Limit) -> _Finding | None:
        """More cards never make a lost cause solvable again, so halving finds the first bad one."""

        def is_lost(count: int) -> bool:
            return self._way_on(cards[:count], limit, latest) is None

        if not is_lost(len(cards)):
            return _Finding(cards, None, latest)
        good = bisect_left(range(len(cards)), True, key=is_lost) - 1
        return _Finding(cards[:good], cards[good], latest) if good >= 0 else None

    def _way_on(self, cards: Cards, limit: Limit, latest: int | None = None) -> Solution | None:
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
        card = f'"{wrong}" in {self._when(len(good))}'
        if result.outcome == "illegal":
            fault = result.message
        elif latest:
            fault = f"Your program works, but after {card} it can no longer make par, {latest}."
        else:
            fault = f"After {card}, the puzzle can no longer be solved."
        before = " Everything before it can stay." if good else ""
        return self._hint(f"{fault}{before} {_OFFER}", len(good))

    def _encourage(self, cards: Cards, limit: Limit) -> Hint:
        way = self._way_on(cards, limit)
        assert way
        more = counted(len(way.program.cards) - len(cards), "more card" if cards else "card")
        if not cards:
            return self._hint(f"It can be done with {more}. Try a few first. {_OFFER}")
        slow = ", though not at par" if way.par > (self.puzzle.par or way.par) else ""
        return self._hint(f"So far, so good. You can get there with {more}{slow}. {_OFFER}")

    def _give_card(self, good: Cards, limit: Limit) -> Hint:
        way = shortest(self.puzzle, good, limit=limit)
        assert way
        card = way.program.cards[len(good)]
        if (good, card) not in self._given:
            self._given.add((good, card))
            self.cards_given += 1
        return self._hint(f'In {self._when(len(good))}, play "{card}".', len(good), card)

    def _when(self, index: int) -> str:
        round, slot = self.puzzle.hand.where(index)
        return f"round {round}, slot {slot}"

    def _hint(self, text: str, index: int | None = None, card: Card | None = None) -> Hint:
        return Hint(text, self.count + 1, index, card)


def hints(puzzle: PuzzleSource, *, count: int = 0, cards_given: int = 0) -> Hints:
    """Hints for a puzzle: call `.next(program)` for each. The counters restore saved progress."""
    return Hints(load_puzzle(puzzle), count=count, cards_given=cards_given)
