"""This end of each call into the sandbox. Pickles go in, and only bounded JSON is read back."""

import io
import json
import pickle
from binascii import b2a_base64
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from rd_widgets.common.errors import RiverError
from rd_widgets.common.json_shapes import structured
from rd_widgets.execution import code_errors
from rd_widgets.execution.places import Outside, WorkMeter
from rd_widgets.execution.plain_data import TooBigError, unpacked
from rd_widgets.execution.sandbox import inside
from rd_widgets.execution.sandbox.machine import Machine
from rd_widgets.rules.board import Board

T = TypeVar("T")

_LONGEST_REPLY = 4_000_000  # characters
_LONGEST_QUESTION = 10_000
_SECONDS_FOR_A_CHARACTER = 1e-7  # reading a reply is work too


class WasmSandbox:
    """An `Interpreter`. `lent` has the public functions, such as `look`, that its code may call."""

    def __init__(
        self,
        seconds: float,
        lent: Mapping[str, Outside] | None = None,
        meter: WorkMeter | None = None,
    ) -> None:
        self._lent = dict(lent or {})
        self._shared = _Shared()
        self._machine = Machine(seconds, self._shared.answer, meter or WorkMeter())

    def call(self, job: Callable[..., T], *arguments: object, seconds: float | None = None) -> T:
        lent, self._lent = self._lent, {}
        reply = self._machine.exchange(self._shared.written((job, arguments, lent)), seconds)
        self._machine.charge(len(reply) * _SECONDS_FOR_A_CHARACTER)
        if len(reply) > _LONGEST_REPLY:
            raise self._machine.fail(code_errors.wrong_value(TooBigError().reason))
        try:
            result: T = structured(json.loads(reply), job.__annotations__["return"])
        except (ValueError, RecursionError):
            raise self._machine.fail(code_errors.crashed()) from None
        return result

    def close(self) -> None:
        self._machine.close()


class _Shared:
    """The functions and the boards that a sandbox knows by number."""

    def __init__(self) -> None:
        self._functions: list[Outside] = []
        self._file = io.BytesIO()
        self._pickler = _Pickler(self._file, self._functions)

    def written(self, value: object) -> str:
        self._file.truncate(self._file.seek(0))
        self._pickler.clear_memo()
        self._pickler.dump(value)
        return b2a_base64(self._file.getvalue()).decode()

    def answer(self, machine: Machine, question: str) -> str:
        """What a function outside gives, or the error that its arguments deserve."""
        try:
            machine.charge(len(question) * _SECONDS_FOR_A_CHARACTER)
            if len(question) > _LONGEST_QUESTION:
                raise TooBigError
            number, *arguments = json.loads(question)
            function = self._functions[number]
            machine.charge(function.seconds)
            return self.written((function(*map(unpacked, arguments)), None))
        except RiverError as error:
            return self.written((None, RiverError(str(error))))
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
            kind = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
            return self.written((None, kind(str(error))))


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, functions: list[Outside]) -> None:
        super().__init__(file, protocol=5)
        self._functions = functions
        self._boards: dict[Board, int] = {}

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Outside):
            self._functions.append(value)
            return inside.outside_function, (len(self._functions) - 1,)
        if type(value) is Random:
            return inside.generator, (value.getstate(),)
        if isinstance(value, Board):
            if value in self._boards:
                return inside.board, (self._boards[value],)
            self._boards[value] = number = len(self._boards)
            return inside.board, (number, value.villages, value.islands, value.is_open)
        return NotImplemented
