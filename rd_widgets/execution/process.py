"""Running somebody's code in another process, so that it can be stopped whatever it does.

    with Worker(folder=scratch) as worker:
        answer = worker.call(function, argument, seconds=5)

This guards against accidents: endless loops, crashes, floods of output and runaway memory. It is
no sandbox, for the code keeps the user's own access to files and the network.
"""

import faulthandler
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple, Self, TypeVar

import cloudpickle  # type: ignore[import-untyped]

from rd_widgets.errors import RiverError
from rd_widgets.files import PathLike
from rd_widgets.phrases import quoted

T = TypeVar("T")

MEMORY_LIMIT = 1024**3

_START_SECONDS = 60
_GRACE_SECONDS = 2  # for the process's own watchdog to say where it was stuck
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from rd_widgets.execution.process import _serve; _serve(int(sys.argv[1]))"
)
# Sets keep one order from run to run, and numpy does not start a thread for each core.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
_DUMPED_FRAME = re.compile(r'File "(.*)", line ([0-9]+) in (.*)')


class Frame(NamedTuple):
    """A line that was running."""

    file: str
    line: int
    function: str


class WorkerError(RiverError):
    """A call gave no answer. `frames` says where it had got to, if known, innermost last."""

    def __init__(self, message: str, frames: tuple[Frame, ...] = ()) -> None:
        super().__init__(message)
        self.frames = frames


class TimeLimitError(WorkerError):
    """A call ran out of time, and its process was ended."""


class CrashError(WorkerError):
    """The process ended in the middle of a call."""


class Worker:
    """A Python process that makes calls, one at a time. It starts, and restarts, when needed.

    Its output is thrown away and its input is empty. `memory` is in bytes, and holds on Linux.
    """

    def __init__(self, *, folder: PathLike | None = None, memory: int = MEMORY_LIMIT) -> None:
        self._folder, self._memory = folder, memory
        self._child: _Child | None = None

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """`function(*arguments)` in the other process. Any failure raises a `WorkerError`."""
        request = cloudpickle.dumps((function, arguments))
        try:
            if self._child is None:
                self._child = _Child(self._folder, self._memory)
                self._child.receive(_START_SECONDS)
            child = self._child
            child.send(pickle.dumps((seconds, request)))
            value, complaint, frames = pickle.loads(child.receive(seconds))
        except BaseException:
            self.close()
            raise
        if complaint:
            raise WorkerError(complaint, frames)
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        """End the process, and any that it started. Another thread may do this during a call."""
        child, self._child = self._child, None
        if child:
            child.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def frames_of(error: BaseException) -> tuple[Frame, ...]:
    """Where an error was raised, innermost last."""
    return tuple(
        Frame(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    )


def check_time_limit(seconds: object, longest: int) -> None:
    """Refuse a time limit that no call could be given."""
    if not isinstance(seconds, int | float) or not 0 < seconds <= longest:
        raise RiverError(
            f"The time limit must be above 0 and at most {longest} seconds, not {quoted(seconds)}."
        )


def usable_cores() -> int:
    """How many cores there are to use. A container, such as Binder's, sees more than it may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores


class _Child:
    """One life of a worker's process."""

    def __init__(self, folder: PathLike | None, memory: int) -> None:
        self._last_words = tempfile.TemporaryFile()  # noqa: SIM115 - `end` closes it
        paths = [str(Path(path).absolute()) for path in sys.path]
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, str(memory), *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._last_words,
            cwd=folder,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        self.end = weakref.finalize(self, _end, process, self._last_words)
        # Windows cannot wait on a pipe with a time limit, so a thread reads it.
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, self._replies), daemon=True).start()

    def send(self, message: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `receive` reports a process that has gone
            _write(self._process.stdin, message)

    def receive(self, seconds: float | None) -> bytes:
        dump = "Timeout"
        with suppress(Empty):
            if reply := self._replies.get(timeout=seconds and seconds + _GRACE_SECONDS):
                return reply
            dump = self._read_last_words()
        # The oldest thread, which makes the calls, is dumped last and innermost frame first.
        stacks = map(_DUMPED_FRAME.findall, dump.split("most recent call first"))
        *_, found = [], *filter(None, stacks)
        frames = tuple(Frame(file, int(line), name) for file, line, name in reversed(found))
        if dump.startswith("Timeout"):
            unit = "second" if seconds == 1 else "seconds"
            raise TimeLimitError(f"It was still running after {seconds:g} {unit}.", frames)
        raise CrashError("Python itself stopped, or ran out of memory.", frames)

    def _read_last_words(self) -> str:
        with suppress(ValueError):  # closed by another thread
            self._last_words.seek(0)
            dump = self._last_words.read(100_000).replace(b"\r", b"")
            # faulthandler escapes letters beyond ASCII, but not the backslashes of a path.
            escapes = r"\\x[89a-f][0-9a-f]|\\u[0-9a-f]{4}"
            return re.sub(escapes, lambda at: chr(int(at[0][2:], 16)), dump.decode("latin-1"))
        return ""


def _end(process: "subprocess.Popen[bytes]", last_words: IO[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for file in filter(None, (process.stdin, last_words)):
        with suppress(OSError):
            file.close()


def _write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def _relay(pipe: IO[bytes], messages: "SimpleQueue[bytes]") -> None:
    """Pass on each message from a pipe, and then an empty one."""
    with pipe, suppress(OSError, MemoryError, OverflowError):
        while size := int.from_bytes(pipe.read(8)):
            if len(message := pipe.read(size)) == size:
                messages.put(message)
    messages.put(b"")


def _serve(memory: int) -> None:
    """The other process: answer calls until the pipe closes."""
    requests, replies, last_words = open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.dup(2)  # noqa: SIM115, PTH123
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.enable(last_words)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    _write(replies, b"ready")
    while size := int.from_bytes(requests.read(8)):
        seconds, request = pickle.loads(requests.read(size))
        if seconds:  # this watchdog is a C thread, so it fires even while `9**9**9` holds the GIL
            faulthandler.dump_traceback_later(seconds, file=last_words, exit=True)
        reply = _answer(request)
        faulthandler.cancel_dump_traceback_later()
        _write(replies, reply)
    os._exit(0)  # without waiting for any thread that a call left running


def _answer(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps((function(*arguments), "", ()))
    except BaseException as error:
        complaint = "".join(traceback.format_exception_only(error)).strip()
        return pickle.dumps((None, complaint[:1000], frames_of(error)))
