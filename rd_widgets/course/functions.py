"""Exercises away from the river: a value, a function tried on cases, and a pupil's own tests."""

import random
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from rd_widgets.course.exercise import Case, Exercise, Verdict
from rd_widgets.execution import code_errors
from rd_widgets.execution.guard import Call, call
from rd_widgets.execution.sources import has_blank
from rd_widgets.phrases import counted

WRONG_VALUE = "wrong value"

Arguments = tuple[Any, ...]


@dataclass(frozen=True, kw_only=True)
class Value(Exercise):
    """A variable. `objection` says what is wrong with any value at all, or nothing."""

    objection: Callable[[Any], str]
    praise: str

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if has_blank(answer):
            return Verdict.of_slip(code_errors.blank_left())
        if objection := self.objection(answer):
            return Verdict(False, objection, WRONG_VALUE)
        return Verdict(True, self.praise)


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """A function that must agree with `model`, to within `tolerance` where chance is at work."""

    model: Callable[..., object]
    cases: tuple[Arguments, ...]
    make_case: Callable[[random.Random], Arguments]
    tolerance: float = 0

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        rows: list[Case] = []
        failure = None
        for arguments in (*self.cases, *(self.make_case(random.Random(seed)) for seed in seeds)):
            with seeded(len(rows)):
                made = call(answer, *deepcopy(arguments))
            wanted = self.model(*arguments)
            if made.value is None and wanted is not None and not made.slip:
                made.slip = self._missing_return(answer, made)
            tried = f"{self.name}({', '.join(map(repr, arguments))})"
            got = made.slip.kind if made.slip else reprlib.repr(made.value)
            passed = not made.slip and self._agrees(made.value, wanted)
            rows.append(Case(tried, f"{'about ' * bool(self.tolerance)}{wanted!r}", got, passed))
            if not passed and failure is None:
                failure = _failure(rows[-1], made)
            if made.slip and made.slip.ran_away:
                break
        praise = f"{self.name} is right in all {counted(len(rows), 'case')}."
        verdict = Verdict(True, praise, call=made) if failure is None else failure
        return replace(verdict, cases=tuple(rows))

    def _missing_return(self, answer: object, made: Call) -> code_errors.CodeError | None:
        """A None that was returned on purpose is only a wrong value."""
        is_meant = made.last_line and made.last_line.text.strip().startswith("return")
        return None if is_meant else code_errors.no_return(answer, made.last_line)

    def _agrees(self, value: object, wanted: Any) -> bool:
        if isinstance(value, int | float) and isinstance(wanted, int | float):
            return abs(value - wanted) <= self.tolerance
        return type(value) is type(wanted) and value == wanted


@dataclass(frozen=True, kw_only=True)
class Tests(Exercise):
    """A function of asserts, which must let `model` through and catch each of the `broken` ones."""

    model: Callable[..., object]
    broken: Mapping[str, Callable[..., object]]  # by a clue to what is wrong

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        made = call(answer, self.model)
        if slip := made.slip:
            if slip.kind == code_errors.ASSERT_FAILED:
                sentence = "This assert fails on a function that is right, so the test is wrong."
                slip = slip._replace(sentence=sentence)
            return replace(Verdict.of_slip(slip), call=made)
        rows = [Case("The right function", "let through", "let through", True)]
        for number, function in enumerate(self.broken.values(), 1):
            caught = call(answer, function).slip is not None
            got = "caught" if caught else "let through"
            rows.append(Case(f"Broken function {number}", "caught", got, caught))
        for clue, row in zip(self.broken, rows[1:], strict=True):
            if not row.passed:
                message = f"{row.tried} gets past your tests. {clue}"
                return Verdict(False, message, "bug not caught", cases=tuple(rows))
        return Verdict(True, "Your tests catch every broken function.", cases=tuple(rows))


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Pupils use the `random` module itself. The same answer must always get the same mark."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def _failure(row: Case, made: Call) -> Verdict:
    if slip := made.slip:
        return Verdict(False, f"{row.tried}. {slip}", slip.kind, slip=slip, call=made)
    message = f"{row.tried} gave {row.got}, but it should give {row.wanted}."
    return Verdict(False, message, WRONG_VALUE, call=made)
