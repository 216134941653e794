"""The exercises of a course folder whose answer is a function: on cases, or on rivers."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError, CodeFailedError, too_long
from rd_widgets.execution.guard import ask, run_guarded, seeded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import run_source
from rd_widgets.learning.courses.exercise import BrokenExerciseError, Exercise, river_label
from rd_widgets.learning.courses.functions import Arguments, FunctionExercise
from rd_widgets.learning.courses.verdict import Verdict
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.learning.plans.attempts import Attempt, attempt
from rd_widgets.learning.plans.trials import until_runaway
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules import cards

_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True, kw_only=True)
class NamedFunction(Exercise):
    """Its answer is a function of its own name, or a text that defines one."""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        try:
            function = self._defined_in(answer) if isinstance(answer, str) else answer
            return self._judged(function, seeds) if callable(function) else self.not_a_function()
        except CodeFailedError as failure:
            return Verdict.of_error(failure.error)
        except BrokenExerciseError as broken:
            return broken.verdict()

    @abstractmethod
    def _judged(self, function: Callable[..., object], seeds: Sequence[int]) -> Verdict: ...

    def _defined_in(self, text: str) -> Any:
        namespace = {"__name__": "__main__", **self.given_names()}
        with seeded(0):
            error = too_long(text) or run_guarded(run_source, text, namespace).error
        if not error and self.name not in namespace:
            reason = Message("exercise.function_missing", name=self.name)
            error = CodeError(Mistake.NO_ANSWER, reason)
        if error:
            raise CodeFailedError(error)
        return namespace[self.name]


@dataclass(frozen=True, kw_only=True)
class FolderFunction(NamedFunction):
    """A function that must give what the teacher's answer gives."""

    cases: tuple[Arguments, ...]
    unseen: tuple[Arguments, ...] = ()
    expected: tuple[object, ...] = ()  # for each of `cases`, where there is no answer to run

    def expected_values(self, cases: Sequence[Arguments]) -> list[object]:
        """What the answer gives. Raises `BrokenExerciseError`."""
        if self.answer is None:
            if len(cases) != len(self.expected):
                raise BrokenExerciseError(self.name, Message("exercise.nothing_to_compare"))
            return list(self.expected)
        try:
            model = self._defined_in(self.answer)
        except CodeFailedError as failure:
            raise BrokenExerciseError(self.name, failure.reason) from None
        values = []
        for number, arguments in enumerate(cases):
            with seeded(number):
                call = ask(model, *deepcopy(arguments), needs_value=False)
            if call.error:
                raise BrokenExerciseError(self.name, call.error.message)
            values.append(call.value)
        return values

    def _judged(self, function: Callable[..., object], seeds: Sequence[int]) -> Verdict:
        cases = self.cases + (self.unseen if seeds and self.answer is not None else ())
        values = self.expected_values(cases)
        by_case = dict(zip(map(repr, cases), values, strict=True))
        return FunctionExercise(
            self.name,
            self.title,
            model=lambda *arguments: by_case[repr(arguments)],
            cases=cases,
            make_case=lambda random: random.choice(cases),
            tolerance=_ROUNDING_ERROR if any(isinstance(each, float) for each in values) else 0,
        ).mark(function)


@dataclass(frozen=True, kw_only=True)
class FolderPlan(NamedFunction):
    """A function from the view to cards, which must cross every river."""

    kind = "plan"

    river_set: RiverSet
    hand: tuple[str, ...] = ()  # these two, if given, replace each river's own
    rounds: int = 0
    each_round: bool = False  # whether it is called again when its cards are used up

    def river(self, number: int = 1) -> Puzzle:
        self.check_river_number(number, self.river_set.count)
        return self._dealt(self.river_set.seen[number - 1].puzzle)

    def prepare(self, seeds: Sequence[int]) -> None:
        _ = self.river_set.seen, self.river_set.unseen(seeds)

    def given_names(self) -> dict[str, Any]:
        return {name: getattr(cards, name) for name in cards.FULL_HAND}

    def _judged(self, function: Callable[..., object], seeds: Sequence[int]) -> Verdict:
        attempts = until_runaway(self._attempts(function, seeds))
        praise = Message("exercise.crosses_all", name=self.name, count=len(attempts))
        return Verdict.of_attempts(attempts, praise)

    def _attempts(self, function: object, seeds: Sequence[int]) -> Iterator[Attempt]:
        for number, river in enumerate((*self.river_set.seen, *self.river_set.unseen(seeds)), 1):
            with seeded(number):
                tried = attempt(function, self._dealt(river.puzzle), once=not self.each_round)
            yield replace(tried, label=river_label(number, self.river_set.count))

    def _dealt(self, puzzle: Puzzle) -> Puzzle:
        return replace(puzzle, cards=self.hand or puzzle.cards, rounds=self.rounds or puzzle.rounds)
