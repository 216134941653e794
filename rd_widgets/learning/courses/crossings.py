"""Exercises that are played on rivers: clicked cards, a typed program, or a function."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.courses.exercise import Exercise, river_label
from rd_widgets.learning.courses.helpers import blame_helper
from rd_widgets.learning.courses.verdict import Verdict
from rd_widgets.learning.plans.attempts import Attempt, attempt
from rd_widgets.learning.plans.trials import Trial, as_it_stands, until_runaway
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.position import Position


@dataclass(frozen=True, kw_only=True)
class CardPuzzle(Exercise):
    """A puzzle to click. Its answer is saved under the puzzle's fingerprint, not in a cell."""

    kind = "puzzle"

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        tried = attempt(answer, self.river())
        return Verdict.of_attempts([tried], tried.reason)


@dataclass(frozen=True, kw_only=True)
class TypedPlan(Exercise):
    """A typed program for one river. An `objection` to its end stands in for reaching the goal."""

    kind = "program"

    trial: Trial = as_it_stands
    objection: Callable[[Position], str] | None = None
    praise: str = ""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if callable(answer):
            return Verdict.failed(
                Mistake.NOT_A_LIST, Message("exercise.not_a_list", name=self.name)
            )
        attempts = [self._judged(tried) for tried in self.trial(answer, self.river())]
        return Verdict.of_attempts(attempts, self.praise or attempts[0].reason)

    def _judged(self, tried: Attempt) -> Attempt:
        if self.objection is None or not tried.program or tried.result.outcome == "illegal":
            return tried
        if tried.result.outcome == "unfinished":
            whole_round = Message("exercise.play_whole_round", count=tried.puzzle.hand.per_round)
            return replace(tried, error=CodeError(Mistake.TOO_FEW_CARDS, whole_round))
        return replace(tried, objection=self.objection(tried.result.position), is_judged=True)


@dataclass(frozen=True, kw_only=True)
class Challenge(Exercise):
    """A function that must cross several rivers. Pupils see those of the seeds from 0 up."""

    kind = "plan"

    make_river: Callable[[int], Puzzle]
    rivers: int = 6
    trial: Trial = as_it_stands
    once: bool = True  # False: it is called again for each round
    helpers: tuple[Exercise, ...] = ()  # earlier exercises whose answers it may call
    _made: dict[int, Puzzle] = field(default_factory=dict, init=False, repr=False, compare=False)

    def river(self, number: int = 1) -> Puzzle:
        self.check_river_number(number, self.rivers)
        return self._river_of(number - 1)

    def prepare(self, seeds: Sequence[int]) -> None:
        for seed in (*range(self.rivers), *seeds):
            self._river_of(seed)

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        with noting_variables(not seeds):  # only marking has seeds, and it shows no replay
            attempts = until_runaway(self._attempts(answer, seeds))
        praise = Message("exercise.crosses_all", name=self.name, count=self.rivers + len(seeds))
        return blame_helper(self.name, answer, Verdict.of_attempts(attempts, praise), self.helpers)

    def _river_of(self, seed: int) -> Puzzle:
        if seed not in self._made:
            self._made[seed] = self.make_river(seed)
        return self._made[seed]

    def _attempts(self, answer: object, seeds: Sequence[int]) -> Iterator[Attempt]:
        """One for each river: the first of its trial to fail, or else the first of all."""
        for number, seed in enumerate([*range(self.rivers), *seeds], 1):
            made = until_runaway(self.trial(answer, self._river_of(seed), once=self.once))
            failed = next((tried for tried in made if not tried.passed), None)
            label = river_label(number, self.rivers)
            if failed and failed.label:
                label = Message("attempt.river_with", river=label, condition=failed.label)
            yield replace(failed or made[0], label=label)
