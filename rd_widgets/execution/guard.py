"""Calling a pupil's function while watching it: its lines, its prints, and whether it ever ends.

This guards against accidents, not attacks. One long call into C, such as `time.sleep(99)`, cannot
be stopped until it returns.
"""

import builtins
import dis
import io
import reprlib
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn

from rd_widgets.errors import RiverError
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.sources import SourceLine, first_blank, is_plain, lines_of
from rd_widgets.rules.cards import Card

MAX_LINES_RUN = 200_000
MAX_SECONDS = 1.5  # of work, so that a busy machine does not fail a right answer
MAX_WAIT_SECONDS = 8  # by the clock, for a loop that sleeps
MAX_DEPTH = 150
MAX_PRINTED = 20_000  # characters
MAX_VALUE_BYTES = 20_000_000
MAX_MOMENTS = 200  # past this, only lines that print are kept

_SLOW_LINE = 0.005
_LIBRARY_LINES_PER_CHECK = 1000
_SHOWN_CALLS = 4
_ADVANCES = ("line", "opcode")
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxdict = _brief.maxset = 12
_brief.maxother = _brief.maxstring = 50


class Moment(NamedTuple):
    """A line that ran, the variables just before it did, and what it printed."""

    line: SourceLine
    variables: tuple[tuple[str, str], ...]
    printed: str = ""


@dataclass
class Call:
    """What one call of a pupil's function gave, or the slip that ended it, and how it went."""

    value: Any = None
    slip: CodeError | None = None
    moments: list[Moment] = field(default_factory=list)
    functions: dict[CodeType, None] = field(default_factory=dict)  # the pupil's, as first used
    last_line: SourceLine | None = None
    # By id, as equal cards can come from different lines. Holding a card keeps its id unique.
    cards: dict[int, tuple[Card, SourceLine]] = field(default_factory=dict)

    @property
    def printed(self) -> str:
        """All that the call printed."""
        return "".join(moment.printed for moment in self.moments)

    def line_of(self, card: object) -> SourceLine | None:
        """The line that made a card, or else the one that returned it."""
        return self.cards[id(card)][1] if id(card) in self.cards else self.last_line


def call(function: Callable[..., object], *arguments: object) -> Call:
    """Call a pupil's function. Whatever it does wrong comes back as a slip; nothing is raised."""
    record = Call()
    if code := getattr(function, "__code__", None):
        record.functions[code] = None
        if blank := first_blank(code):
            record.slip = code_errors.blank_left(blank)
            return record
    watcher = _Watcher(record, getattr(function, "__globals__", vars(sys.modules["__main__"])))
    earlier = sys.gettrace()
    try:
        with redirect_stdout(_Printer(watcher)), redirect_stderr(sys.stdout), _no_input():
            sys.settrace(watcher.enter)
            try:
                record.value = function(*arguments)
            finally:
                sys.settrace(earlier)
    except (Exception, SystemExit, _Stop) as error:
        record.slip = record.slip or watcher.slip_for(error)
    return record


class _Stop(BaseException):
    """Ends code that has run away. `except Exception` does not catch it."""


class _Watcher:
    """The trace functions. A frame is the pupil's own when it has the function's globals."""

    def __init__(self, record: Call, home: dict[str, Any]) -> None:
        self.record = record
        self.home = home
        self.depth = self.own_lines = self.library_lines = self.printed = 0
        self.last_run: dict[tuple[CodeType, int], int] = {}  # by function and line
        self.started = self.line_started = time.monotonic()
        self.work_before = time.thread_time()

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is globals():
            return None
        # Python 3.11 reports no new line for `while True: pass`, which is one jump to itself.
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        if frame.f_globals is not self.home:
            return self.in_library
        self.depth += 1
        if not frame.f_code.co_name.startswith("<"):
            self.record.functions[frame.f_code] = None
        return self.in_own_code

    def in_own_code(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "return":
            self.depth -= 1
            self.record.last_line = _line(frame)
        elif event in _ADVANCES:
            self.own_lines += 1
            self.last_run[frame.f_code, frame.f_lineno] = self.own_lines
            self.check(frame)
            if len(self.record.moments) < MAX_MOMENTS:
                self.record.moments.append(Moment(_line(frame), _variables(frame)))
        return self.in_own_code

    def in_library(self, frame: FrameType, event: str, value: Any) -> Any:
        if event in _ADVANCES:
            self.library_lines += 1
            if self.library_lines % _LIBRARY_LINES_PER_CHECK == 0:
                self.check(frame)
        elif event == "return" and type(value) is Card and (own := self.own_frames(frame)):
            self.record.cards.setdefault(id(value), (value, _line(own[-1])))
        return self.in_library

    def check(self, frame: FrameType) -> None:
        """Raise `_Stop` if the code has run away, and again at every line until it gives up."""
        now = time.monotonic()
        was_slow, self.line_started = now - self.line_started > _SLOW_LINE, now
        if self.depth > MAX_DEPTH:
            self.give_up(frame, *code_errors.translate(RecursionError(), None))
        elif self.own_lines > MAX_LINES_RUN or self.is_late(now - self.started):
            sentence = "This ran on and on, so it was stopped. What should make the loop end?"
            self.give_up(frame, code_errors.ENDLESS_LOOP, sentence)
        elif was_slow and max(map(sys.getsizeof, _values(frame)), default=0) > MAX_VALUE_BYTES:
            sentence = "A value here grew and grew, so it was stopped. What should end the loop?"
            self.give_up(frame, code_errors.ENDLESS_LOOP, sentence)
        if self.record.slip:
            frame.f_trace = _Rearm(self, frame, frame.f_trace)
            raise _Stop

    def is_late(self, waited: float) -> bool:
        # The first test spares every line a call for the CPU time, which is slow to get.
        return waited > MAX_SECONDS and (
            waited > MAX_WAIT_SECONDS or time.thread_time() - self.work_before > MAX_SECONDS
        )

    def give_up(self, frame: FrameType, kind: str, sentence: str) -> None:
        if self.record.slip:
            return
        lines = []
        for own in self.own_frames(frame):
            loop = self.turning_loop(own.f_code) if kind == code_errors.ENDLESS_LOOP else None
            lines.append(loop or _line(own))
            if loop:
                break
        self.record.slip = CodeError(kind, sentence, _shown(lines))

    def turning_loop(self, code: CodeType) -> SourceLine | None:
        """The outermost loop of a function that was still going round in the run's second half."""
        for line in lines_of(code):
            is_recent = self.last_run.get((code, line.number), 0) > self.own_lines / 2
            if is_recent and line.text.lstrip().startswith(("while", "for ")):
                return line
        return None

    def note_print(self, text: str, frame: FrameType) -> None:
        self.printed += len(text)
        if self.printed > MAX_PRINTED:
            sentence = "This printed on and on, so it was stopped. What should make the loop end?"
            self.give_up(frame, code_errors.ENDLESS_PRINTING, sentence)
            raise _Stop
        if not (own := self.own_frames(frame)):
            return
        moments, line = self.record.moments, _line(own[-1])
        if not moments or moments[-1].line != line or moments[-1].printed.endswith("\n"):
            moments.append(Moment(line, _variables(own[-1]) if len(moments) < MAX_MOMENTS else ()))
        moments[-1] = moments[-1]._replace(printed=moments[-1].printed + text)

    def own_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The pupil's frames from the outermost down to this one."""
        frames = []
        while frame and frame.f_code is not call.__code__:
            if frame.f_globals is self.home:
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]

    def slip_for(self, error: BaseException) -> CodeError:
        own = [
            (f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is self.home
        ]
        lines = [SourceLine(frame.f_code.co_filename, number) for frame, number in own]
        return CodeError(*code_errors.translate(error, own[-1][0] if own else None), _shown(lines))


class _Rearm:
    """Switches tracing back on, so that a bare `except:` cannot keep an endless loop alive.

    When a trace function raises, Python switches tracing off and then drops the frame's `f_trace`.
    This object is put there only to be dropped.
    """

    def __init__(self, watcher: _Watcher, frame: FrameType, local: Any) -> None:
        self.watcher, self.frame, self.local = watcher, frame, local

    def __call__(self, *arguments: object) -> Any:
        return self.local(*arguments)

    def __del__(self) -> None:
        self.frame.f_trace = self.local
        sys.settrace(self.watcher.enter)


class _Printer(io.TextIOBase):
    def __init__(self, watcher: _Watcher) -> None:
        self.watcher = watcher

    def write(self, text: str) -> int:
        self.watcher.note_print(text, sys._getframe())
        return len(text)


@contextmanager
def _no_input() -> Iterator[None]:
    def refuse(*_: object) -> NoReturn:
        raise RiverError("Nobody is there to answer input(). Use what your function is given.")

    real, builtins.input = builtins.input, refuse
    try:
        yield
    finally:
        builtins.input = real


def _line(frame: FrameType) -> SourceLine:
    return SourceLine(frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno)


def _values(frame: FrameType) -> list[object]:
    return [value for value in frame.f_locals.values() if isinstance(value, str | list | int)]


def _variables(frame: FrameType) -> tuple[tuple[str, str], ...]:
    items = frame.f_locals.items()
    return tuple((name, _brief.repr(value)) for name, value in items if is_plain(value))


def _shown(lines: list[SourceLine]) -> tuple[SourceLine, ...]:
    """The last few calls, with those that recursion repeats given once."""
    return tuple(dict.fromkeys(reversed(lines)))[:_SHOWN_CALLS][::-1]
