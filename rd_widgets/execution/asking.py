"""Calling a pupil's function, which is in this Python or in a sandbox, and seeing what it gives."""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from rd_widgets.execution import code_errors
from rd_widgets.execution.guard import ANSWER_LIMITS, Call, run_guarded
from rd_widgets.execution.places import is_sandboxed
from rd_widgets.execution.plain_data import TooBigError, as_data
from rd_widgets.execution.sources import Definition, first_blank

# A list, so that each `seeded` block is told from the last by identity.
current_seed: ContextVar[list[int | str] | None] = ContextVar("current_seed", default=None)


class SandboxFunction:
    """Stands for a function in a sandbox. Only `ask` can call it."""

    def __init__(
        self,
        ask: Callable[[tuple[object, ...]], Call],
        definition: Definition | None,
        variables: Mapping[str, object],
    ) -> None:
        self.ask, self.definition, self.__globals__ = ask, definition, variables

    def __call__(self, *arguments: object) -> object:
        raise AssertionError("Use ask.")


def ask(function: Callable[..., object], *arguments: object, needs_value: bool = True) -> Call:
    """Call an exercise's answer. A `...` left in it is an error, and so is giving no value."""
    if isinstance(function, SandboxFunction):
        call = function.ask(arguments)
    else:
        call = _ask_here(function, arguments)
    if needs_value and call.value is None and not call.error:
        call.error = call.no_return or code_errors.no_return(None, call.last_line)
    return call


def ask_for_data(
    function: Callable[..., object], *arguments: object, needs_value: bool = True
) -> Call:
    """`ask`, with the value as plain data wherever the function is."""
    call = ask(function, *arguments, needs_value=needs_value)
    try:
        call.value = call.value if isinstance(function, SandboxFunction) else as_data(call.value)
    except TooBigError as big:
        call.value, call.error = None, code_errors.wrong_value(big.reason)
    return call


def _ask_here(function: Callable[..., object], arguments: tuple[object, ...]) -> Call:
    code = getattr(function, "__code__", None)
    if code and (blank := first_blank(code)):
        return Call(error=code_errors.blank_left(blank), functions=[Definition.of(code)])
    call = run_guarded(function, *arguments, limits=ANSWER_LIMITS)
    if code:
        call.functions = list(dict.fromkeys([Definition.of(code), *call.functions]))
    if call.value is None and not call.error:
        call.no_return = code_errors.no_return(function, call.last_line)
    return call


def definition_of(function: Any) -> Definition | None:
    if isinstance(function, SandboxFunction):
        return function.definition
    code = getattr(function, "__code__", None)
    return Definition.of(code) if code else None


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Seed the `random` module, which pupils use, so that one answer always gets one mark."""
    token, state = current_seed.set([seed]), None if is_sandboxed() else random.getstate()
    if state:
        random.seed(seed)
    try:
        yield
    finally:
        current_seed.reset(token)
        if state:
            random.setstate(state)
