"""The program's side of a run. It is given its replies, its files and its random numbers."""

import builtins
import math
import sys
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from types import CodeType, FrameType
from typing import Any, NoReturn

from rd_widgets.execution.code_errors import Diagnosis
from rd_widgets.execution.explaining.trying import with_guesses
from rd_widgets.execution.guard import run_guarded
from rd_widgets.execution.reports import ErrorReport, LineNumber, error_in, report_of
from rd_widgets.execution.sources import remember_source, run_source
from rd_widgets.learning.console.advice import advice_on
from rd_widgets.learning.console.cases import ConsoleCase, ConsoleLine, ConsoleRun, Voice
from rd_widgets.learning.console.chance import Chance
from rd_widgets.learning.console.files import OwnFiles
from rd_widgets.learning.console.repeats import Repeats
from rd_widgets.learning.console.step_reports import StepsReport
from rd_widgets.learning.console.steps import ConsoleTrace, StepTaker
from rd_widgets.learning.console.terminal import Terminal
from rd_widgets.learning.missions import variations
from rd_widgets.learning.missions.running import MISSION_LIMITS, compiled_with
from rd_widgets.learning.missions.variations import Variation

_LONGEST_PROMPT = 2000
_LINES_WHEN_VARIED = 20_000  # with a part knocked out, many a program never ends
_LINES_WATCHED = range(5000, 5200)  # for `Repeats`: few, since it reads the variables in each turn


class _Stopped(BaseException):
    """Leaves the line. If it is caught, the guard stops the next one."""


class ConsoleProgram:
    """One run of a text on a case. It is the guard's observer."""

    def __init__(
        self,
        text: str,
        case: ConsoleCase,
        variation: Variation | None = None,
        *,
        with_steps: bool = False,
        is_endless: bool = False,
    ) -> None:
        self._text, self._case, self._variation = text, case, variation
        self._file = remember_source(text)
        self._terminal, self._files = Terminal(case.typed), OwnFiles(case.files)
        self._chance = Chance(case)
        self._namespace = {"__name__": "__main__", **deepcopy(dict(case.variables))}
        self.stepping = (
            StepTaker(self._terminal, self._namespace, self._files.texts) if with_steps else None
        )
        self._is_waiting, self._is_endless = False, is_endless
        self._advice: list[Diagnosis] = []
        self._lines_run = 0
        self.wants_lines = with_steps or variation is not None or "while" in text
        self.is_paused = self.doubts = self.has_ended = False

    def run(self) -> ConsoleRun:
        most_printed = min(self._case.most_printed or math.inf, MISSION_LIMITS.printed)
        limits = replace(MISSION_LIMITS, printed=most_printed)
        error = run_guarded(self._run, limits=limits, observer=self).error
        if self._is_waiting:
            error = None
        elif error and self._advice:
            error = with_guesses(error, [*self._advice, *error.guesses])
        self._terminal.finish()
        if self.stepping:
            self.stepping.finish(error.lines[-1].number if error and error.lines else 0)
        lines, files = tuple(self._terminal.lines), self._files.texts
        return ConsoleRun(self._case, lines, files, error, self._is_waiting, self._chance.draws)

    def before_line(self, frame: FrameType) -> None:
        self._lines_run += 1
        if self._variation is not None:
            self.has_ended |= self._lines_run > _LINES_WHEN_VARIED
        elif self.stepping:
            if not self.has_ended and frame.f_code.co_filename == self._file:
                self.stepping.before_line(frame)
                self.wants_lines = not self.stepping.is_cut_short
                self.has_ended = self._is_endless and self.stepping.is_cut_short
        elif self._lines_run >= _LINES_WATCHED.start:
            line = frame.f_lineno if frame.f_code.co_filename == self._file else 0
            self.has_ended |= self._repeats.is_repeat(frame, line)
            self.wants_lines = self._lines_run in _LINES_WATCHED

    @cached_property
    def _repeats(self) -> Repeats:
        return Repeats(self._text)

    def entered(self, frame: FrameType) -> None:
        pass

    def returned(self, frame: FrameType) -> None:
        if self.stepping:
            self.stepping.returned(frame)

    def printed(self, text: str, frame: FrameType) -> None:
        if not self.has_ended:
            self._terminal.write(text, self._line_of(frame))

    def _run(self) -> None:
        own = {"input": self._input, "open": self._files.open, "__import__": self._import}
        own |= {"exit": sys.exit, "quit": sys.exit, variations.END_RUN: _fail}
        self._namespace["__builtins__"] = vars(builtins) | own
        try:
            with suppress(SystemExit, _Stopped):
                run_source(self._text, self._namespace, self._compiled)
        except Exception as exception:
            self._advice = list(advice_on(exception, self._file))
            raise

    def _compiled(self, text: str, file: str) -> CodeType:
        return compiled_with(self._variation, "", text, file)

    def _input(self, prompt: object = "", /) -> str:
        if (line := self._line_of(sys._getframe(1))) in self._case.pauses:
            return ""
        if not self.has_ended:
            reply = self._terminal.ask(str(prompt)[:_LONGEST_PROMPT], line)
            if reply is not None:
                return reply
            self._is_waiting = self.has_ended = True
            if self.stepping:
                self.stepping.stop()
        raise _Stopped

    _input.__name__ = _input.__qualname__ = "input"

    def _import(self, name: str, *arguments: Any, **named: Any) -> object:
        if name == "random":
            return self._chance.as_module()
        return builtins.__import__(name, *arguments, **named)

    def _line_of(self, frame: FrameType | None) -> int:
        while frame and frame.f_code.co_filename != self._file:
            frame = frame.f_back
        return (frame.f_lineno or 0) if frame else 0


def _fail() -> NoReturn:
    raise _Reached


class _Reached(BaseException):
    """Ends a varied program at the part that was knocked out."""


@dataclass(frozen=True)
class ConsoleReport:
    """What a program in a sandbox says that it did. It could as well have printed any of it."""

    lines: tuple[tuple[Voice, str, LineNumber], ...]
    files: tuple[tuple[str, str], ...]
    error: ErrorReport | None
    is_waiting: bool
    draws: int
    steps: StepsReport | None = None

    @classmethod
    def of(cls, run: ConsoleRun, steps: StepsReport | None = None) -> "ConsoleReport":
        files = tuple(run.files.items())
        return cls(run.lines, files, report_of(run.error), run.is_waiting, run.draws, steps)

    def run_on(self, case: ConsoleCase) -> ConsoleRun:
        lines, error = tuple(ConsoleLine(*each) for each in self.lines), error_in(self.error)
        return ConsoleRun(case, lines, dict(self.files), error, self.is_waiting, self.draws)


def run_console_inside(text: str, case: ConsoleCase, variation: Variation | None) -> ConsoleReport:
    return ConsoleReport.of(ConsoleProgram(text, case, variation).run())


def trace_console_inside(text: str, case: ConsoleCase, is_endless: bool) -> ConsoleReport:
    run, steps, is_cut_short = traced(text, case, is_endless)
    return ConsoleReport.of(run, StepsReport.of(steps, is_cut_short))


def traced(text: str, case: ConsoleCase, is_endless: bool) -> ConsoleTrace:
    program = ConsoleProgram(text, case, with_steps=True, is_endless=is_endless)
    assert program.stepping
    run = program.run()
    return ConsoleTrace(run, tuple(program.stepping.steps), program.stepping.is_cut_short)
