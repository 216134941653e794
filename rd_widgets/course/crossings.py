"""Exercises that are played on rivers: clicked cards, a typed program, or a function."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rd_widgets.course.exercise import Exercise, Verdict
from rd_widgets.errors import RiverError
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.phrases import counted, quoted
from rd_widgets.plans.attempts import TOO_FEW_CARDS, Attempt, attempt
from rd_widgets.plans.trials import Trial, as_it_stands, until_runaway
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.position import Position


@dataclass(frozen=True, kw_only=True)
class Cards(Exercise):
    """A puzzle to click. Its answer is saved under the puzzle's fingerprint, not in a cell."""

    starter: str = ""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        tried = attempt(answer, self.river())
        return Verdict.of_attempts([tried], tried.message)


@dataclass(frozen=True, kw_only=True)
class Plan(Exercise):
    """A typed program for one river. An `objection` to its end stands in for reaching the goal."""

    trial: Trial = as_it_stands
    objection: Callable[[Position], str] | None = None
    praise: str = ""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if callable(answer):
            return Verdict(False, f"{self.name} must be a list of cards.", "not a list")
        attempts = [self._judged(tried) for tried in self.trial(answer, self.river())]
        return Verdict.of_attempts(attempts, self.praise or attempts[0].message)

    def _judged(self, tried: Attempt) -> Attempt:
        if self.objection is None or not tried.program or tried.result.outcome == "illegal":
            return tried
        if tried.result.outcome == "unfinished":
            whole_round = f"Play all {tried.puzzle.hand.per_round} cards, so that the round ends."
            return replace(tried, slip=CodeError(TOO_FEW_CARDS, whole_round))
        return replace(tried, objection=self.objection(tried.result.position), is_judged=True)


@dataclass(frozen=True, kw_only=True)
class Challenge(Exercise):
    """A function that must cross several rivers. Pupils see those of the seeds from 0 up."""

    make_river: Callable[[int], Puzzle]
    rivers: int = 6
    trial: Trial = as_it_stands
    once: bool = True  # False: it is called again for each round

    def river(self, number: int = 1) -> Puzzle:
        if not isinstance(number, int) or not 1 <= number <= self.rivers:
            raise RiverError(f"{self.name} has rivers 1 to {self.rivers}, not {quoted(number)}.")
        return self.make_river(number - 1)

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        attempts = until_runaway(self._attempts(answer, seeds))
        rivers = counted(self.rivers + len(seeds), "river")
        return Verdict.of_attempts(attempts, f"{self.name} gets across all {rivers}.")

    def _attempts(self, answer: object, seeds: Sequence[int]) -> Iterator[Attempt]:
        """One for each river: the first of its trial to fail, or else the first of all."""
        for number, seed in enumerate([*range(self.rivers), *seeds], 1):
            made = until_runaway(self.trial(answer, self.make_river(seed), once=self.once))
            failed = next((tried for tried in made if not tried.passed), None)
            river = f"River {number}" if number <= self.rivers else "A new river"
            detail = f", {failed.label.lower()}" if failed and failed.label else ""
            yield replace(failed or made[0], label=river + detail)
