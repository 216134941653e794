"""Writing down a run, step by step, as the guard and the commands report it."""

from collections.abc import Iterator
from types import FrameType
from typing import Any

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine
from rd_widgets.execution.values import brief, is_plain
from rd_widgets.learning.missions.commands import Pawn
from rd_widgets.learning.missions.trace import (
    MOST_STEPS,
    CommandPlayed,
    SensorRead,
    Trace,
    TraceStep,
    Variables,
)

MOST_COMMANDS = 600  # three times what the right-hand rule needs in the biggest maze
MOST_PRINTED = 10_000  # characters. The guard's own limit would blame the print, not the loop.


class Recorder:
    """The guard's observer for one run of the program in `file`."""

    def __init__(self, pawn: Pawn, namespace: dict[str, Any], file: str) -> None:
        self._pawn, self._file = pawn, file
        self._start = self._step(0, None)._replace(variables=tuple(_shown(namespace)))
        self._steps: list[TraceStep] = []
        self._printed: list[str] = []
        self._frame: FrameType | None = None  # in which the last step ran
        self._commands = self._characters = 0
        self._is_cut_short = False
        self._faults: tuple[str, ...] = ()
        self.failure: CodeError | None = None

    def before_line(self, frame: FrameType) -> CodeError | None:
        if self.failure:
            return self.failure
        if self._commands > MOST_COMMANDS or self._characters > MOST_PRINTED:
            return CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_loop"))
        if frame.f_code.co_filename == self._file:
            self._add(frame, None)
        return None

    def printed(self, text: str, frame: FrameType) -> None:
        if self.failure:
            return
        self._printed.append(text)
        self._characters += len(text)
        if not self._is_last_step_in(own := self._own_frame(frame)):
            self._add(own, None)
        if self._steps:
            self._steps[-1] = self._steps[-1]._replace(printed=self._steps[-1].printed + text)

    def acted(self, action: CommandPlayed | SensorRead, frame: FrameType) -> None:
        """Note a command or a sensor. The first on a line takes the place of its plain step."""
        self._commands += isinstance(action, CommandPlayed)
        own = self._own_frame(frame)
        if self._is_last_step_in(own) and not (self._steps[-1].action or self._steps[-1].printed):
            self._steps[-1] = self._step(self._steps[-1].line, action)
        else:
            self._add(own, action)

    def fail(self, error: CodeError, frame: FrameType, faults: tuple[str, ...] = ()) -> None:
        """End the run at the line that this frame is on."""
        calls = [(SourceLine(self._file, f.f_lineno), f.f_code.co_name) for f in self._own(frame)]
        self.failure, self._faults = error.at(calls[::-1]), faults

    def trace(self, error: CodeError | None) -> Trace:
        """The finished record. A failed command comes before any `error` that followed from it."""
        self._note_variables()
        return Trace(
            self._pawn.outlook.river,
            self._start,
            tuple(self._steps),
            self.failure or error,
            "".join(self._printed),
            self._is_cut_short,
            self._faults,
        )

    def _add(self, frame: FrameType | None, action: CommandPlayed | SensorRead | None) -> None:
        if frame is None:
            return
        if len(self._steps) < MOST_STEPS:
            self._note_variables()
        else:
            self._steps.pop()
            self._is_cut_short = True
        self._steps.append(self._step(frame.f_lineno, action))
        self._frame = frame

    def _step(self, line: int, action: CommandPlayed | SensorRead | None) -> TraceStep:
        outlook = self._pawn.outlook
        return TraceStep(line, action, outlook.position, outlook.heading)

    def _note_variables(self) -> None:
        """Give the last step its variables, now that it is over."""
        if self._frame:
            variables: Variables = tuple(_shown(self._frame.f_globals | self._frame.f_locals))
            self._steps[-1] = self._steps[-1]._replace(variables=variables)

    def _is_last_step_in(self, frame: FrameType | None) -> bool:
        return frame is not None and frame is self._frame and frame.f_lineno == self._steps[-1].line

    def _own_frame(self, frame: FrameType) -> FrameType | None:
        return next(self._own(frame), None)

    def _own(self, frame: FrameType | None) -> Iterator[FrameType]:
        """This program's frames, innermost first. Free play also runs earlier programs' code."""
        while frame:
            if frame.f_code.co_filename == self._file:
                yield frame
            frame = frame.f_back


def _shown(variables: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in variables.items():
        if not callable(value) and name[:1] not in "_." and is_plain(value):
            yield name, brief(value)
