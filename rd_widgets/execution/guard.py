"""The one guard round a pupil's code. It notes lines and prints, and stops what would never end.

It guards against accidents, and runs wherever the code does. It works by tracing, so it cannot
stop one long call into C, such as `9 ** 9 ** 9`, until that returns. Only the sandbox can.
"""

import dis
import math
import sys
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple, Protocol

from rd_widgets.common import host
from rd_widgets.common.text import Message
from rd_widgets.execution import code_errors, stand_ins
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.explaining.diagnosis import diagnose, is_pupils_frame
from rd_widgets.execution.loops import Loop, loops_round
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import Definition, SourceLine, is_library_file
from rd_widgets.execution.trial_time import is_on_trial, is_overdue
from rd_widgets.execution.values import in_full, is_plain, rough_size
from rd_widgets.rules.cards import Card

MOST_MOMENTS = 200  # past this, only lines that print are kept
MOST_KEPT_PRINT = 20_000  # characters

_PYTHONS_DEPTH = 1000
_LINES_BETWEEN_LOOKS = 1000
_SECONDS_BETWEEN_LOOKS = 0.005
_TURNS_OF_A_STUCK_LOOP = 100
_LINES_IN_A_CALL = 3
_IS_INSIDE = host.runs_in_sandbox()
_ADVANCES = ("line", "opcode")
# Python 3.11 reports no new line for `while True: pass`, which is one jump to itself.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# Reading the sandbox's clock is slow, and its memory and work have limits of their own.
_glance_at_clock: Callable[[], float] = float if _IS_INSIDE else time.monotonic
notes_variables = ContextVar("notes_variables", default=True)


@dataclass(frozen=True)
class Limits:
    """When a call is stopped. Code that may well end gets far longer than a loop that is stuck."""

    timeout: float = math.inf  # seconds by the clock, pauses included, as a user set them
    work_seconds: float = math.inf  # of CPU, so that a busy machine does not fail a right answer
    stuck_lines: float = math.inf  # of the pupil's own, in a loop that looks as if it cannot end
    lines: float = math.inf  # in any loop that could go on for ever, such as a `while`
    printed: float = math.inf  # characters
    growth: float = math.inf  # bytes, of any one variable


ANSWER_LIMITS = Limits(
    work_seconds=1.5, stuck_lines=200_000, lines=5_000_000, printed=1_000_000, growth=100_000_000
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
    functions: list[Definition] = field(default_factory=list)  # the pupil's, as first used
    library_calls: set[tuple[str, str]] = field(default_factory=set)  # module and function
    last_line: SourceLine | None = None
    # By id, as equal cards can come from different lines. Holding a card keeps its id unique.
    cards: dict[int, tuple[Card, SourceLine]] = field(default_factory=dict)
    no_return: CodeError | None = None  # what is wrong if it gave None, and a value was wanted

    @property
    def printed(self) -> str:
        """What the call printed, up to `MOST_KEPT_PRINT`."""
        return "".join(moment.printed for moment in self.moments)

    def line_of(self, card: object) -> SourceLine | None:
        """The line that made a card, or else the one that returned it."""
        return self.cards[id(card)][1] if id(card) in self.cards else self.last_line


class Observer(Protocol):
    """Follows a watched call as it runs."""

    wants_lines: bool
    is_paused: bool  # while this package works on behalf of the code
    doubts: bool  # set to have the guard look for a stuck loop at the next line
    has_ended: bool  # set to end the call, whatever the code tries to catch

    def before_line(self, frame: FrameType) -> None: ...

    def entered(self, frame: FrameType) -> None:
        """Any code begins, the pupil's or a library's."""

    def returned(self, frame: FrameType) -> None:
        """The pupil's code leaves a frame, and its caller has yet to go on."""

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
    if limits is None:
        return _outcome(Call(), lambda: function(*arguments), is_pupils_frame)
    watcher = _Watcher(function, limits, observer)
    return _outcome(watcher.call, lambda: watcher.run(function, arguments), watcher.is_own)


def run_timed(function: Callable[..., object], *arguments: object, seconds: float) -> Call:
    """`run_guarded` at full speed, with a time limit alone. What it prints is thrown away."""
    watcher = _Watcher(function, Limits(timeout=seconds), None)
    run = watcher.run if host.runs_in_browser() else watcher.run_until_alarm
    if host.runs_in_sandbox():  # which is stopped from outside
        run = watcher.run_unwatched
    return _outcome(watcher.call, lambda: run(function, arguments), watcher.is_own)


def _outcome(call: Call, run: Callable[[], object], is_own: Callable[[FrameType], bool]) -> Call:
    try:
        call.value = run()
    except _Stop:
        if not call.error:  # it comes from a guard round this one
            raise
    except BaseException as exception:
        if isinstance(exception, KeyboardInterrupt) and not host.runs_in_sandbox():
            raise
        call.error = call.error or diagnose(exception, is_own)
    return call


@contextmanager
def noting_variables(is_wanted: bool) -> Iterator[None]:
    """Writing down the variables at each line is most of the guard's work. Only replays need it."""
    token = notes_variables.set(is_wanted and notes_variables.get())
    try:
        yield
    finally:
        notes_variables.reset(token)


class _Stop(BaseException):
    """Ends code that has run away. `except Exception` does not catch it."""


class _Watcher:
    """The trace functions of one call."""

    def __init__(self, function: object, limits: Limits, observer: Observer | None) -> None:
        self.call, self.limits, self.observer = Call(), limits, observer
        code = getattr(function, "__code__", None)
        is_pupils = code and not is_library_file(code.co_filename)
        self.home = getattr(function, "__globals__", None) if is_pupils else None
        self.depth = self.lines = self.printed = 0
        self.slept = 0.0
        self.entered: dict[int, CodeType] = {}
        self.runs: defaultdict[int, int] = defaultdict(int)  # by the number of the line
        self.earlier_runs = self.earliest_runs = Counter[int]()  # as the lines last doubled
        self.next_look, self.next_doubling = 0, _LINES_BETWEEN_LOOKS
        self.next_doubt, self.next_print_doubt = limits.stuck_lines, MOST_KEPT_PRINT
        self.first_sizes: dict[str, int] = {}  # of the global variables
        self.started, self.work_before = time.monotonic(), _cpu_seconds()
        self.next_time = self.started + _SECONDS_BETWEEN_LOOKS

    def run(self, function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        return self.run_unwatched(function, arguments, self.enter)

    def run_unwatched(
        self, function: Callable[..., object], arguments: tuple[object, ...], tracer: Any = None
    ) -> object:
        earlier = sys.gettrace()
        with stand_ins.standing_in(self, self.home or {}):
            sys.settrace(tracer)
            try:
                return function(*arguments)
            finally:
                sys.settrace(earlier)

    def run_until_alarm(
        self, function: Callable[..., object], arguments: tuple[object, ...]
    ) -> object:
        from rd_widgets.execution.watchdog import alarm  # a browser has no threads

        def timed() -> object:
            _timed.set(self)
            with alarm(self.limits.timeout, _TimeUp):
                try:
                    return function(*arguments)
                finally:
                    sys.settrace(None)

        try:
            return self.run_unwatched(timed, ())
        except _TimeUp as stop:
            frames = traceback.walk_tb(stop.__traceback__)
            calls = [(_line(f, at), f.f_code.co_name) for f, at in frames if self.is_own(f)]
            error = code_errors.never_finished(self.limits.timeout).at(calls)
            self.call.error = self.call.error or error
            return None

    def start_watching(self, frame: FrameType) -> None:
        if frames := self.own_frames(frame):
            self.give_up(frame, code_errors.never_finished(self.limits.timeout))
            for own in frames:
                own.f_trace, own.f_trace_opcodes = self.in_own_code, True
            sys.settrace(self.enter)

    def is_own(self, frame: FrameType) -> bool:
        return frame.f_globals is self.home or is_pupils_frame(frame)

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if self.observer and self.observer.is_paused and not self.is_own(frame):
            return None
        if frame.f_globals is globals() or frame.f_globals is _STAND_INS:
            return None
        if sys.version_info < (3, 12):
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in code.co_code
        self.depth += 1
        self.next_look = 0 if self.depth > _PYTHONS_DEPTH else self.next_look
        if self.observer:
            self.observer.entered(frame)
        if not self.is_own(frame):
            self.call.library_calls.add((str(frame.f_globals.get("__name__")), code.co_name))
            if _IS_INSIDE:  # where work has its own limit, so a look at each call is enough
                frame.f_trace_lines = False
                self.next_look -= _LINES_IN_A_CALL
            return self.in_library
        if id(code) not in self.entered and not code.co_name.startswith("<"):
            self.entered[id(code)] = code
            self.call.functions.append(Definition.of(code))
        return self.in_own_code

    def in_own_code(self, frame: FrameType, event: str, _: object) -> Any:
        if event in _ADVANCES:
            self.lines = lines = self.lines + 1
            self.runs[frame.f_lineno] += 1
            if observer := self.observer:
                if observer.has_ended or observer.doubts:
                    self.look(frame)
                if observer.wants_lines:
                    observer.before_line(frame)
            if lines >= self.next_look or _glance_at_clock() > self.next_time:
                self.look(frame)
            if lines <= MOST_MOMENTS and not observer:
                self.call.moments.append(Moment(_line(frame), _variables(frame)))
        elif event == "return":
            self.depth -= 1
            self.call.last_line = _line(frame)
            if self.observer:
                self.observer.returned(frame)
        return self.in_own_code

    def in_library(self, frame: FrameType, event: str, value: Any) -> Any:
        if event in _ADVANCES:
            self.next_look -= 1
            if self.next_look <= self.lines:
                self.look(frame)
        elif event == "return":
            self.depth -= 1
            if self.next_look <= self.lines:
                self.look(frame)
            if type(value) is Card and (own := self.own_frames(frame)):
                self.call.cards.setdefault(id(value), (value, _line(own[-1])))
        return self.in_library

    def look(self, frame: FrameType) -> None:
        """Raise `_Stop` if the code has run away, and again at every line until it gives up."""
        if self.call.error and not self.own_frames(frame):
            return  # it has given up, and whatever called it is tidying up
        if not self.call.error and (error := self.limit_passed(frame)):
            self.give_up(frame, error)
        if self.call.error:
            frame.f_trace = _TracingRestorer(self, frame, frame.f_trace)
            raise _Stop

    def limit_passed(self, frame: FrameType) -> CodeError | None:
        limits, now = self.limits, time.monotonic()
        if self.observer and self.observer.has_ended:
            return CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_loop"))
        if self.depth > max(_PYTHONS_DEPTH, sys.getrecursionlimit() - stand_ins.SPARE_DEPTH):
            return CodeError(Mistake.ENDLESS_RECURSION, Message("python.endless_recursion"))
        self.next_look = self.lines + _LINES_BETWEEN_LOOKS
        self.next_time = now + _SECONDS_BETWEEN_LOOKS
        if self.lines >= self.next_doubling:
            self.next_doubling *= 2
            self.earliest_runs, self.earlier_runs = self.earlier_runs, Counter(self.runs)
        if now - self.started + self.slept > limits.timeout:
            return code_errors.never_finished(limits.timeout)
        if is_on_trial() and any(is_overdue(f.f_code.co_filename) for f in self.own_frames(frame)):
            return code_errors.too_much_work()
        if limits.growth < math.inf and self.most_growth(frame) > limits.growth:
            return CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_growth"))
        # The clock comes first, to spare most looks the slower reading.
        is_spent = now - self.started > limits.work_seconds < _cpu_seconds() - self.work_before
        if self.is_endless(frame, is_spent):
            return CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_loop"))
        return code_errors.too_much_work() if is_spent else None

    def is_endless(self, frame: FrameType, is_spent: bool) -> bool:
        if self.observer and self.observer.doubts:
            self.observer.doubts = False
        elif self.lines > self.next_doubt:
            is_first = self.lines <= self.limits.lines
            self.next_doubt = min(2 * self.lines, self.limits.lines if is_first else math.inf)
        elif not is_spent:
            return False
        if is_spent or self.lines > self.limits.lines:
            return any(loop.is_open for loop, _ in self.turning_loops(frame))
        return self.is_stuck(frame)

    def is_stuck(self, frame: FrameType) -> bool:
        return any(
            self.runs[loop.line.number] > _TURNS_OF_A_STUCK_LOOP and loop.is_stuck_in(own)
            for loop, own in self.turning_loops(frame)
        )

    def turning_loops(self, frame: FrameType) -> Iterator[tuple[Loop, FrameType]]:
        """Those round the running line that have gone round of late, from the outermost."""
        places = {(id(own.f_code), own.f_lineno): own for own in self.own_frames(frame)}
        for own in places.values():
            for loop in loops_round(Definition.of(own.f_code), _line(own).number):
                if self.runs[loop.line.number] > self.earliest_runs[loop.line.number] + 1:
                    yield loop, own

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
        is_loop = error.mistake is Mistake.ENDLESS_LOOP or error == code_errors.too_much_work()
        loop, home = next(self.turning_loops(frame), (None, None)) if is_loop else (None, None)
        calls = []
        for own in self.own_frames(frame):
            calls.append((loop.line if loop and own is home else _line(own), own.f_code.co_name))
            if own is home:
                break
        self.call.error = self.call.error or error.at(calls)
        self.next_look = 0

    def note_print(self, text: str, frame: FrameType) -> None:
        if self.limits.printed == math.inf:
            return  # what has no limit cannot be kept
        self.printed += len(text)
        if has_doubt := self.printed > self.next_print_doubt:
            self.next_print_doubt = 2 * self.printed
        if self.printed > self.limits.printed or (has_doubt and self.is_stuck(frame)):
            error = CodeError(Mistake.ENDLESS_PRINTING, Message("python.endless_printing"))
            if self.observer and self.is_stuck(frame):  # a mission blames the loop, not the print
                error = CodeError(Mistake.ENDLESS_LOOP, Message("python.endless_loop"))
            self.give_up(frame, error)
            raise _Stop
        if self.observer:
            self.observer.printed(text, frame)
        elif self.printed <= MOST_KEPT_PRINT and (own := self.own_frames(frame)):
            moments, line = self.call.moments, _line(own[-1])
            if not moments or moments[-1].line != line or moments[-1].printed.endswith("\n"):
                is_early = len(moments) < MOST_MOMENTS
                moments.append(Moment(line, _variables(own[-1]) if is_early else ()))
            moments[-1] = moments[-1]._replace(printed=moments[-1].printed + text)

    def note_sleep(self, seconds: float, frame: FrameType) -> None:
        self.slept += seconds
        if self.slept > self.limits.timeout:
            self.give_up(frame, code_errors.never_finished(self.limits.timeout))
            raise _Stop

    def own_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The pupil's frames from the outermost down to this one."""
        frames = []
        while frame and frame.f_code is not _Watcher.run_unwatched.__code__:
            if self.is_own(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]


_STAND_INS = vars(stand_ins)
_timed: ContextVar[_Watcher] = ContextVar("timed")


class _TimeUp(_Stop):
    """It is made in the thread that it stops. Tracing begins there, in case the code catches it."""

    def __init__(self) -> None:
        _timed.get().start_watching(sys._getframe(1))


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


def _cpu_seconds() -> float:
    """This thread's own. WebAssembly has only a clock, and is slower at the same work."""
    if host.runs_in_browser():
        return time.monotonic() / (2 if host.runs_in_sandbox() else 4)
    return getattr(time, "thread_time", time.process_time)()


def _line(frame: FrameType, number: int | None = None) -> SourceLine:
    code = frame.f_code
    return SourceLine(code.co_filename, number or frame.f_lineno or code.co_firstlineno)


def _variables(frame: FrameType) -> tuple[tuple[str, str], ...]:
    items = frame.f_locals.items() if notes_variables.get() else ()
    return tuple(
        (name, in_full(value)) for name, value in items if name[:2] != "__" and is_plain(value)
    )
