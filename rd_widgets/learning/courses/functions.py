"""Exercises in which no card is played: a value, a function, and a pupil's own tests."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.execution import code_errors
from rd_widgets.execution.explaining.silent_mistakes import return_in_loop
from rd_widgets.execution.guard import Call, ask, seeded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import is_return
from rd_widgets.execution.values import brief, has_blank
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.helpers import blame_helper
from rd_widgets.learning.courses.verdict import Case, Verdict
from rd_widgets.learning.plans.view import PuzzleView
from rd_widgets.puzzles.model import Puzzle

Arguments = tuple[Any, ...]


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """A variable. `objection` says what is wrong with any value at all, or nothing."""

    kind = "value"

    objection: Callable[[Any], str]
    praise: str

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if has_blank(answer):
            return Verdict.of_error(code_errors.blank_left())
        if objection := self.objection(answer):
            return Verdict.failed(Mistake.WRONG_VALUE, objection)
        return Verdict(True, self.praise)


@dataclass(frozen=True, kw_only=True)
class _ComparedFunction(Exercise):
    """A function that must agree with `model`, to within `tolerance` where chance is at work."""

    model: Callable[..., object]
    tolerance: float = 0
    helpers: tuple[Exercise, ...] = ()  # earlier exercises whose answers it may call

    @abstractmethod
    def _calls(self, seeds: Sequence[int]) -> Iterator[tuple[Wording, Arguments, object]]:
        """How each call is shown, its arguments, and what it should give."""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        rows: list[Case] = []
        failure = None
        for tried, arguments, wanted in self._calls(seeds):
            with seeded(len(rows)):
                call = ask(answer, *arguments, needs_value=False)
            if call.value is None and wanted is not None and not call.error:
                is_meant = call.last_line and is_return(call.last_line)  # so only a wrong value
                call.error = None if is_meant else code_errors.no_return(answer, call.last_line)
            rows.append(row := self._case(tried, wanted, call))
            if not row.passed and failure is None:
                failure = _failure(row, call, wanted)
            if call.error and call.error.mistake.is_runaway:
                break
        praise = Message("exercise.right_in_all", name=self.name, count=len(rows))
        verdict = Verdict(True, praise, call=call) if failure is None else failure
        return blame_helper(self.name, answer, replace(verdict, cases=tuple(rows)), self.helpers)

    def _case(self, tried: Wording, wanted: object, call: Call) -> Case:
        shown: Wording = repr(wanted)
        return Case(
            tried=tried,
            wanted=Message("exercise.about", value=shown) if self.tolerance else shown,
            got=call.error.label if call.error else brief(call.value),
            passed=not call.error and self._agrees(call.value, wanted),
        )

    def _agrees(self, value: object, wanted: Any) -> bool:
        if isinstance(value, int | float) and isinstance(wanted, int | float):
            return wanted - self.tolerance <= value <= wanted + self.tolerance
        return type(value) is type(wanted) and value == wanted


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(_ComparedFunction):
    """A function that is tried on `cases`, and in marking on others that `make_case` gives."""

    cases: tuple[Arguments, ...]
    make_case: Callable[[Random], Arguments]

    def _calls(self, seeds: Sequence[int]) -> Iterator[tuple[Wording, Arguments, object]]:
        for arguments in (*self.cases, *(self.make_case(Random(seed)) for seed in seeds)):
            tried = f"{self.name}({', '.join(map(repr, arguments))})"
            yield tried, deepcopy(arguments), self.model(*deepcopy(arguments))


@dataclass(frozen=True, kw_only=True)
class RiverQuestion(_ComparedFunction):
    """A function that reads a value from the view. Pupils see the rivers of the seeds from 0 up."""

    make_river: Callable[[int], Puzzle]
    rivers: int = 4

    def river(self, number: int = 1) -> Puzzle:
        self.check_river_number(number, self.rivers)
        return self.make_river(number - 1)

    def _calls(self, seeds: Sequence[int]) -> Iterator[tuple[Wording, Arguments, object]]:
        for number, seed in enumerate([*range(self.rivers), *seeds], 1):
            view = PuzzleView(self.make_river(seed))
            tried: Wording = f'{self.name}(rd.look("{self.name}", {number}))'
            if number > self.rivers:
                tried = Message("exercise.on_new_river", name=self.name)
            yield tried, (view,), self.model(view)


@dataclass(frozen=True, kw_only=True)
class TestsExercise(Exercise):
    """A function of asserts, which must let `model` through and catch each of the `broken` ones."""

    model: Callable[..., object]
    broken: Mapping[str, Callable[..., object]]  # by a clue to what is wrong

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        call = ask(answer, self.model, needs_value=False)
        if error := call.error:
            if error.mistake is Mistake.ASSERT_FAILED:
                error = error._replace(reason=Message("exercise.test_is_wrong"))
            return Verdict.of_error(error, call=call)
        caught, let_through = Message("exercise.caught"), Message("exercise.let_through")
        rows = [Case(Message("exercise.right_function"), let_through, let_through, True)]
        missed = []
        for number, (clue, function) in enumerate(self.broken.items(), 1):
            is_caught = ask(answer, function, needs_value=False).error is not None
            tried = Message("exercise.broken_function", number=number)
            rows.append(Case(tried, caught, caught if is_caught else let_through, is_caught))
            if not is_caught:
                missed.append(Message("exercise.bug_not_caught", number=number, clue=clue))
        if missed:
            return Verdict.failed(Mistake.BUG_NOT_CAUGHT, missed[0], cases=tuple(rows))
        return Verdict(True, Message("exercise.catches_all"), cases=tuple(rows))


def _failure(row: Case, call: Call, wanted: object) -> Verdict:
    if call.error:
        return Verdict.of_error(call.error, row.tried, call=call)
    reason: Wording
    reason = Message("exercise.wrong_value", call=row.tried, got=row.got, wanted=row.wanted)
    if cause := return_in_loop(call):
        return replace(Verdict.of_error(cause, call=call), reason=sentences(reason, cause.message))
    if isinstance(wanted, list) and isinstance(call.value, tuple | set | range | Iterator):
        reason = sentences(reason, Message("exercise.needs_a_list"))
    return Verdict.failed(Mistake.WRONG_VALUE, reason, call=call)
