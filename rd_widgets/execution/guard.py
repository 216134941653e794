"""The one guard round a pupil's code. It notes lines and prints, and stops what would never end.

It guards against accidents, not attacks. It works by tracing, so it needs no thread, signal or
process, and it cannot stop one long call into C, such as `9 ** 9 ** 9`, until that returns.
"""

import builtins
import dis
import io
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn, Protocol

from rd_widgets.common import host
from rd_widgets.common.host import runs_in_browser
from rd_widgets.common.text import Message
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.explaining.diagnosis import diagnose, is_pupils_frame
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine, first_blank, is_library_file, loops_of
from rd_widgets.execution.values import brief, is_plain, rough_size
from rd_widgets.rules.cards import Card

MOST_MOMENTS = 200  # past this, only lines that print are kept

_SECONDS_BETWEEN_SIZE_CHECKS = 0.005
_BROWSER_SLOWNESS = 4
_LIBRARY_LINES_PER_CHECK = 1000
_ADVANCES = ("line", "opcode")
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_notes_variables = ContextVar("notes_variables", default=True)


@dataclass(frozen=True)
class Limits:
    """When a call is stopped."""

    timeout: float = math.inf  # seconds by the clock, as a user set them
    work_seconds: float = math.inf  # of CPU, so that a busy machine does not fail a right answer
    wait_seconds: float = math.inf  # by the clock, less waits for a core: for a loop that sleeps
    lines: float = math.inf  # of the pupil's own
    depth: float = math.inf
    printed: float = math.inf  # characters
    growth: float = math.inf  # bytes, of any one variable


ANSWER_LIMITS = Limits(
    work_seconds=1.5, wait_seconds=8, lines=200_000, depth=150, printed=20_000, growth=20_000_000
)


class Moment(NamedTuple):
    """A line that ran, the variables just before it did, and what it printed."""

    line: SourceLine
    variables: tuple[tuple[str, str], ...]
    printed: str = ""


@dataclass(slots=True)
class Call:
    """What one call of a pupil's function gave, or the error that ended it, and how it went."""

    value: Any = None
    error: CodeError | None = None
    moments: list[Moment] = field(default_factory=list)
    functions: dict[CodeType, None] = field(default_factory=dict)  # the pupil's, as first used
    library_calls: set[tuple[str, str]] = field(default_factory=set)  # file and function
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


class Observer(Protocol):
    """Follows a watched call as it runs."""

    def before_line(self, frame: FrameType) -> CodeError | None:
        """An error that is returned ends the call, whatever the code tries to catch."""

    def printed(self, text: str, frame: FrameType) -> None: ...


def run_guarded(
    function: Callable[..., object],
    *arguments: object,
    limits: Limits | None = ANSWER_LIMITS,
    observer: Observer | None = None,
) -> Call:
    """Call a pupil's function. Whatever it does wrong comes back as an error; nothing is raised.

    With no `limits` it is not watched: it runs at full speed, and its prints are shown.
    """
    call = Call()
    watcher = _Watcher(call, function, limits, observer) if limits else None
    try:
        call.value = watcher.run(function, arguments) if watcher else function(*arguments)
    except KeyboardInterrupt:
        raise
    except _Stop:
        if not call.error:  # it comes from a guard round this one
            raise
    except BaseException as exception:
        call.error = call.error or diagnose(
            exception, watcher.is_own if watcher else is_pupils_frame
        )
    return call


def ask(function: Callable[..., object], *arguments: object, needs_value: bool = True) -> Call:
    """Call an exercise's answer. A `...` left in it is an error, and so is giving no value."""
    code = getattr(function, "__code__", None)
    if code and (blank := first_blank(code)):
        return Call(error=code_errors.blank_left(blank), functions={code: None})
    call = run_guarded(function, *arguments, limits=ANSWER_LIMITS)
    if code:
        call.functions = {code: None} | call.functions
    if needs_value and call.value is None and not call.error:
        call.error = code_errors.no_return(function, call.last_line)
    return call


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Seed the `random` module, which pupils use, so that one answer always gets one mark."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


@contextmanager
def noting_variables(is_wanted: bool) -> Iterator[None]:
    """Writing down the variables at each line is most of the guard's work. Only replays need it."""
    token = _notes_variables.set(is_wanted)
    try:
        yield
    finally:
        _notes_variables.reset(token)


@contextmanager
def sleeping_with(sleep: Callable[[float], None]) -> Iterator[None]:
    """Put another function in the place of `time.sleep`."""
    real, time.sleep = time.sleep, sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        time.sleep = real


class _Stop(BaseException):
    """Ends code that has run away. `except Exception` does not catch it."""


class _Watcher:
    """The trace functions of one call."""

    def __init__(
        self, call: Call, function: object, limits: Limits, observer: Observer | None
    ) -> None:
        self.call, self.limits, self.observer = call, limits, observer
        code = getattr(function, "__code__", None)
        is_pupils = code and not is_library_file(code.co_filename)
        self.home = getattr(function, "__globals__", None) if is_pupils else None
        self.depth = self.own_lines = self.library_lines = self.printed = 0
        self.last_run: dict[tuple[CodeType, int], int] = {}  # by function and line
        self.first_sizes: dict[str, int] = {}  # of the global variables
        self.started = self.sizes_checked = time.monotonic()
        self.work_before, self.queued_before = _cpu_seconds(), host.seconds_waiting_for_a_core()

    def run(self, function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        earlier = sys.gettrace()
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(_Printer(self)))
            stack.enter_context(redirect_stderr(sys.stdout))
            stack.enter_context(_without_input_or_exit())
            stack.enter_context(sleeping_with(self.sleep_within_limit(time.sleep)))
            sys.settrace(self.enter)
            try:
                return function(*arguments)
            finally:
                sys.settrace(earlier)

    def sleep_within_limit(self, sleep: Callable[[float], None]) -> Callable[[float], None]:
        """One long pause is a call into C, so it is refused before it begins."""
        longest = min(self.limits.wait_seconds, self.limits.timeout)

        def limited(seconds: float) -> None:
            if seconds > longest and is_pupils_frame(frame := sys._getframe(1)):
                reason = Message("python.long_pause", seconds=longest)
                raise CodeFailedError(CodeError(Mistake.NEVER_FINISHED, reason, (_line(frame),)))
            sleep(seconds)

        return limited

    def is_own(self, frame: FrameType) -> bool:
        return frame.f_globals is self.home or is_pupils_frame(frame)

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is globals():
            return None
        # Python 3.11 reports no new line for `while True: pass`, which is one jump to itself.
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        if not self.is_own(frame):
            self.call.library_calls.add((frame.f_code.co_filename, frame.f_code.co_name))
            return self.in_library
        self.depth += 1
        if not frame.f_code.co_name.startswith("<"):
            self.call.functions[frame.f_code] = None
        return self.in_own_code

    def in_own_code(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "return":
            self.depth -= 1
            self.call.last_line = _line(frame)
        elif event in _ADVANCES:
            self.own_lines += 1
            self.last_run[frame.f_code, frame.f_lineno] = self.own_lines
            if self.observer and not self.call.error and (end := self.observer.before_line(frame)):
                self.give_up(frame, end)
            self.check(frame)
            if len(self.call.moments) < MOST_MOMENTS:
                self.call.moments.append(Moment(_line(frame), _variables(frame)))
        return self.in_own_code

    def in_library(self, frame: FrameType, event: str, value: Any) -> Any:
        if event in _ADVANCES:
            self.library_lines += 1
            if self.library_lines % _LIBRARY_LINES_PER_CHECK == 0:
                self.check(frame)
        elif event == "return" and type(value) is Card and (own := self.own_frames(frame)):
            self.call.cards.setdefault(id(value), (value, _line(own[-1])))
        return self.in_library

    def check(self, frame: FrameType) -> None:
        """Raise `_Stop` if the code has run away, and again at every line until it gives up."""
        if not self.call.error and (error := self.limit_passed(frame)):
            self.give_up(frame, error)
        if self.call.error:
            frame.f_trace = _TracingRestorer(self, frame, frame.f_trace)
            raise _Stop

    def limit_passed(self, frame: FrameType) -> CodeError | None:
        limits, now = self.limits, time.monotonic()
        waited = now - self.started
        if waited > limits.timeout:
            return code_errors.never_finished(limits.timeout)
        if self.depth > limits.depth:
            return CodeError(Mistake.ENDLESS_RECURSION, Message("python.endless_recursion"))
        if (
            self.own_lines > limits.lines
            # The clock comes first, to spare most lines the slower readings.
            or waited > limits.wait_seconds < waited - self.seconds_queued()
            or waited > limits.work_seconds < _cpu_seconds() - self.work_before
        ):
            return CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_loop"))
        if now - self.sizes_checked > _SECONDS_BETWEEN_SIZE_CHECKS:
            self.sizes_checked = now
            if self.most_growth(frame) > limits.growth:
                return CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_growth"))
        return None

    def seconds_queued(self) -> float:
        return host.seconds_waiting_for_a_core() - self.queued_before

    def most_growth(self, frame: FrameType) -> int:
        """In bytes, of any variable in use. A global may have been big before the call."""
        growth = [0]
        for own in self.own_frames(frame)[-1:]:
            if own.f_locals is not own.f_globals:
                growth += map(rough_size, own.f_locals.values())
            for name in own.f_globals.keys() & own.f_code.co_names:
                size = rough_size(own.f_globals[name])
                growth.append(size - self.first_sizes.setdefault(name, size))
        return max(growth)

    def give_up(self, frame: FrameType, error: CodeError) -> None:
        calls = []
        for own in self.own_frames(frame):
            is_loop = error.mistake is Mistake.ENDLESS_LOOP
            loop = self.turning_loop(own.f_code) if is_loop else None
            calls.append((loop or _line(own), own.f_code.co_name))
            if loop:
                break
        self.call.error = self.call.error or error.at(calls)

    def turning_loop(self, code: CodeType) -> SourceLine | None:
        """The outermost loop of a function that was still going round in the run's second half."""
        for line in loops_of(code):
            if self.last_run.get((code, line.number), 0) > self.own_lines / 2:
                return line
        return None

    def note_print(self, text: str, frame: FrameType) -> None:
        self.printed += len(text)
        if self.printed > self.limits.printed:
            reason = Message("python.endless_printing")
            self.give_up(frame, CodeError(Mistake.ENDLESS_PRINTING, reason))
            raise _Stop
        if self.limits.printed == math.inf or not (own := self.own_frames(frame)):
            return  # what has no limit cannot be kept
        if self.observer:
            self.observer.printed(text, own[-1])
        moments, line = self.call.moments, _line(own[-1])
        if not moments or moments[-1].line != line or moments[-1].printed.endswith("\n"):
            moments.append(Moment(line, _variables(own[-1]) if len(moments) < MOST_MOMENTS else ()))
        moments[-1] = moments[-1]._replace(printed=moments[-1].printed + text)

    def own_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The pupil's frames from the outermost down to this one."""
        frames = []
        while frame and frame.f_code is not _Watcher.run.__code__:
            if self.is_own(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]


class _TracingRestorer:
    """Switches tracing back on, so that a bare `except:` cannot keep an endless loop alive.

    Raising from a trace function is the only way to stop code without threads or signals. But
    Python then switches tracing off, and runs none of our code before the pupil's `except:`. The
    one thing that it does in between is to drop the frame's `f_trace`. So this object is put
    there, and its `__del__` runs at just that moment.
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
def _without_input_or_exit() -> Iterator[None]:
    """`input()` would wait for ever, and a notebook's own `exit()` would end its kernel."""

    def no_input(*_: object) -> NoReturn:
        raise EOFError

    def only_raise(*_: object, **__: object) -> NoReturn:
        raise SystemExit

    stand_ins = {"input": no_input, "exit": only_raise, "quit": only_raise}
    notebook = vars(sys.modules["__main__"])
    places = [(vars(builtins), name) for name in stand_ins if hasattr(builtins, name)]
    places += [(notebook, name) for name in ("exit", "quit") if _is_ipythons(notebook.get(name))]
    real = [namespace[name] for namespace, name in places]
    for namespace, name in places:
        namespace[name] = stand_ins[name]
    try:
        yield
    finally:
        for (namespace, name), value in zip(places, real, strict=True):
            namespace[name] = value


def _is_ipythons(value: object) -> bool:
    return type(value).__module__ == "IPython.core.autocall"


def _cpu_seconds() -> float:
    """This thread's own. A browser has only the clock, and is slower at the same work."""
    if runs_in_browser():
        return time.monotonic() / _BROWSER_SLOWNESS
    return getattr(time, "thread_time", time.process_time)()


def _line(frame: FrameType) -> SourceLine:
    return SourceLine(frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno)


def _variables(frame: FrameType) -> tuple[tuple[str, str], ...]:
    items = frame.f_locals.items() if _notes_variables.get() else ()
    return tuple(
        (name, brief(value)) for name, value in items if name[:2] != "__" and is_plain(value)
    )
