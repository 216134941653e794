"""One game's copy of a bot's file, in a sandbox of its own. It is sent nothing but its views."""

import io
import math
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rd_widgets.bots.entrants import BotFile, Entrant
from rd_widgets.bots.local_bots import LocalBot, legal_answer
from rd_widgets.bots.protocol import GameView
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import printable_lines
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.guard import MOST_KEPT_PRINT, Limits, run_guarded, run_timed
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.places import Interpreter
from rd_widgets.execution.plain_data import packed, unpacked
from rd_widgets.execution.reports import ErrorReport, report_of

_SECONDS_WITH_NO_LIMIT = 30
_SECONDS_TO_FIND_THE_LINE = 0.1
_NOT_FOUND = ("FileNotFoundError", "ImportError", "ModuleNotFoundError")


@dataclass(frozen=True)
class _AnswerReport:
    value: Any
    error: ErrorReport | None
    leaves_choices: bool
    printed: str


class SandboxedBot:
    """With no `seconds` for an answer, what it prints is shown."""

    def __init__(self, file: BotFile, seconds: float | None) -> None:
        self._file, self._seconds = replace(file, path=Path(file.path).name), seconds
        self._sandbox: Interpreter | None = None
        self.leaves_choices = False

    def answer(self, view: GameView) -> Any:
        """Raises `CodeFailedError`."""
        newcomer = None if self._sandbox else self._file
        self._sandbox = sandbox = self._sandbox or _new_sandbox()
        seconds = self._seconds or _SECONDS_WITH_NO_LIMIT
        try:
            report = sandbox.call(_answer_inside, newcomer, view, self._seconds, seconds=seconds)
        except CodeFailedError as failure:
            if failure.error.mistake is Mistake.NEVER_FINISHED:
                raise CodeFailedError(self._stall(view, seconds)) from None
            raise
        self.leaves_choices = report.leaves_choices
        if report.printed and not self._seconds:
            print(printable_lines(report.printed[:MOST_KEPT_PRINT]), end="")
        if report.error:
            raise CodeFailedError(_with_advice(report.error.error(self._file.path)))
        try:
            written = unpacked(report.value)
        except ValueError:
            raise CodeFailedError(code_errors.crashed()) from None
        return legal_answer(view, written)

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()

    def _stall(self, view: GameView, seconds: float) -> CodeError:
        """Watching its lines would slow every answer, so a new copy is watched for a moment."""
        error, sandbox = code_errors.never_finished(seconds), _new_sandbox()
        with suppress(CodeFailedError):
            brief = _SECONDS_TO_FIND_THE_LINE
            found = sandbox.call(_watch_inside, self._file, view, brief, seconds=2 * brief).error
            if found and found.mistake == Mistake.NEVER_FINISHED:
                error = found.error(self._file.path)._replace(reason=error.reason)
        sandbox.close()
        return error


def _new_sandbox() -> Interpreter:
    from rd_widgets.execution.sandbox import machine  # which a browser lacks
    from rd_widgets.execution.sandbox.outside import WasmSandbox

    machine.prepare()
    return WasmSandbox(math.inf)


def _with_advice(error: CodeError) -> CodeError:
    if error.exception not in _NOT_FOUND:
        return error
    return error._replace(
        reason=Message("bot.needs_trust", cause=error.python_says), python_says=""
    )


# The rest runs inside the sandbox.

_bots: list[LocalBot] = []


def _answer_inside(file: BotFile | None, view: GameView, seconds: float | None) -> _AnswerReport:
    if file:
        _bots.append(LocalBot(Entrant(file.path, file)))
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        if seconds:
            call = run_timed(_bots[0].answer_seeded, view, seconds=seconds)
        else:
            call = run_guarded(_bots[0].answer_seeded, view, limits=None)
    shown = printed.getvalue()[:MOST_KEPT_PRINT]
    return _AnswerReport(packed(call.value), report_of(call.error), _bots[0].leaves_choices, shown)


def _watch_inside(file: BotFile, view: GameView, seconds: float) -> _AnswerReport:
    bot = LocalBot(Entrant(file.path, file))
    call = run_guarded(bot.answer_seeded, view, limits=Limits(timeout=seconds))
    return _AnswerReport(None, report_of(call.error), False, "")
