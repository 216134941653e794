"""Running programs on a river. A mission uses a session once, and free play keeps it."""

import sys
from collections.abc import Callable, Collection
from copy import deepcopy
from types import FrameType
from typing import Any

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import Limits, noting_variables, run_guarded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine, remember_source, run_source
from rd_widgets.execution.values import brief
from rd_widgets.learning.missions.commands import CommandFailedError, Pawn
from rd_widgets.learning.missions.proofreading import proofread
from rd_widgets.learning.missions.recording import Recorder
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.trace import SensorRead, Trace
from rd_widgets.learning.missions.vocabulary import SENSORS, VOCABULARY
from rd_widgets.rules.geometry import PLANK_NUMBERS

MISSION_LIMITS = Limits(
    work_seconds=1.5, wait_seconds=4, lines=10_000, depth=150, printed=20_000, growth=20_000_000
)


class _RunEnded(BaseException):
    """Leaves the line of a failed command. If it is caught, the guard stops the next line."""


class MissionSession:
    """A pawn on a river. Its place and the variables last from one `run` to the next."""

    def __init__(self, river: MissionRiver, offered: Collection[str] = VOCABULARY) -> None:
        self.river, self.offered = river, offered
        self.reset()

    def reset(self) -> None:
        """Put everything back as it was at the start."""
        self._pawn = Pawn(self.river)
        self._functions = {name: self._function(name) for name in self.offered}
        self._namespace: dict[str, Any] = {"__name__": "__main__", **self._functions}
        self._namespace |= deepcopy(dict(self.river.variables))
        self._recorder = Recorder(self._pawn, self._namespace, "")

    def now(self) -> Trace:
        """How everything stands, as a run with no steps."""
        return Recorder(self._pawn, self._namespace, "").trace(None)

    def run(self, text: str) -> Trace:
        """Run some code. Its trace has an error if the code went wrong; no goal is looked at."""
        file = remember_source(text)
        self._recorder = recorder = Recorder(self._pawn, self._namespace, file)
        unchanged = {n for n, given in self._functions.items() if self._namespace.get(n) is given}
        known = self._namespace.keys() - unchanged
        if finding := proofread(text, self.offered, known):
            line, mistake = finding
            return recorder.trace(mistake._replace(lines=(SourceLine(file, line),) if line else ()))
        with noting_variables(False):  # the recorder notes its own
            call = run_guarded(
                run_source, text, self._namespace, limits=MISSION_LIMITS, observer=recorder
            )
        error = call.error
        if error:  # in free play, it may be inside a function that an earlier run defined
            error = error._replace(lines=tuple(line for line in error.lines if line.file == file))
        return recorder.trace(error)

    def _function(self, name: str) -> Callable[..., object]:
        def function(*arguments: object, **named: object) -> object:
            # The engine would run many times slower under the guard's tracing.
            tracer = sys.gettrace()
            sys.settrace(None)
            try:
                return self._call(name, (*arguments, *named.values()), sys._getframe(1))
            finally:
                sys.settrace(tracer)

        function.__name__ = function.__qualname__ = name
        return function

    def _call(self, name: str, arguments: tuple[object, ...], frame: FrameType) -> object:
        recorder = self._recorder
        if not recorder.failure and (error := _wrong_arguments(name, arguments)):
            recorder.fail(error, frame)
        if recorder.failure:
            raise _RunEnded
        if name in SENSORS:
            answer = getattr(self._pawn.outlook, name)
            recorder.acted(SensorRead(name, answer), frame)
            return list(answer) if isinstance(answer, tuple) else answer
        number = next((number for number in PLANK_NUMBERS if arguments == (number,)), None)
        try:
            recorder.acted(self._pawn.play(name, number), frame)
        except CommandFailedError as failure:
            if failure.played:
                recorder.acted(failure.played, frame)
            recorder.fail(failure.error, frame, failure.faults)
            raise _RunEnded from None
        return None


def _wrong_arguments(name: str, arguments: tuple[object, ...]) -> CodeError | None:
    if not arguments:
        return None
    if name != "plank":
        return CodeError(Mistake.WRONG_ARGUMENT_COUNT, Message("mission.no_arguments", name=name))
    number = arguments[0]
    if len(arguments) > 1:
        return CodeError(Mistake.WRONG_ARGUMENT_COUNT, Message("mission.one_number"))
    if type(number) not in (int, float) or number not in PLANK_NUMBERS:
        reason = Message("mission.no_such_plank", value=brief(number))
        return CodeError(Mistake.NO_SUCH_PLANK, reason)
    return None
