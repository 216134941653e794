"""Keeping an object in another process, where its calls can be stopped whatever they do.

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
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Generic, TypeVar

import cloudpickle  # type: ignore[import-untyped]

from rd_widgets.errors import RiverError
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.guard import run_guarded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine, is_pupils_file
from rd_widgets.text import Message

Host = TypeVar("Host")
T = TypeVar("T")

MEMORY_LIMIT = 1024**3

_START_SECONDS = 120
_GRACE_SECONDS = 2  # for the process's own watchdog to say where it was stuck
_START_SCRIPT = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from rd_widgets.execution.process import _serve; _serve(int(sys.argv[1]))"
)
# Sets keep one order from run to run, and numpy does not start a thread for each core.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
_DUMPED_FRAME = re.compile(r'File "(.*)", line ([0-9]+) in (.*)')
_DUMPED_THREAD = "most recent call first"
_DUMPED_TIMEOUT = "Timeout"  # not ours


class ProcessRunner(Generic[Host]):
    """A `Runner` whose object lives in a process of its own.

    Its output is thrown away and its input is empty. `memory` is in bytes, and holds on Linux.
    """

    def __init__(self, make: Callable[[], Host], *, memory: int = MEMORY_LIMIT) -> None:
        self._make, self._memory = make, memory
        self._process: _Process | None = None
        self._is_closed = False

    def call(self, method: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        request = cloudpickle.dumps((method, arguments))
        try:
            value, error = self._started().ask(request, seconds)
        except BaseException:
            self.reset()
            raise
        if error:
            raise CodeFailedError(error)
        return value  # type: ignore[no-any-return]

    def reset(self) -> None:
        process, self._process = self._process, None
        if process:
            process.end()

    def close(self) -> None:
        self._is_closed = True
        self.reset()

    def _started(self) -> "_Process":
        if (process := self._process) is None:
            self._process = process = _Process(self._memory)
            if self._is_closed:  # checked last, as another thread may close it at any moment
                raise RiverError(Message("python.stopped"))
            _, error = process.ask(cloudpickle.dumps(self._make), _START_SECONDS)
            if error:
                raise CodeFailedError(error)
        return process


class _Process:
    """One life of a runner's process."""

    def __init__(self, memory: int) -> None:
        self._crash_log = tempfile.TemporaryFile()  # noqa: SIM115 - `end` closes it
        paths = [str(Path(path).absolute()) for path in sys.path]
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START_SCRIPT, str(memory), *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._crash_log,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        self.end = weakref.finalize(self, _end, process, self._crash_log)
        # Windows cannot wait on a pipe with a time limit, so a thread reads it.
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, self._replies), daemon=True).start()

    def ask(self, request: bytes, seconds: float | None) -> tuple[Any, CodeError | None]:
        """A value or an error. Raises `CodeFailedError` if the process can give no more."""
        assert self._process.stdin
        with suppress(OSError, ValueError):  # a process that has gone is reported below
            _write(self._process.stdin, pickle.dumps((seconds, request)))
        try:
            reply = self._replies.get(timeout=seconds and seconds + _GRACE_SECONDS)
        except Empty:
            raise CodeFailedError(code_errors.never_finished(seconds or 0)) from None
        if not reply:
            raise CodeFailedError(_error_in_dump(self._read_crash_log(), seconds or 0))
        return pickle.loads(reply)  # type: ignore[no-any-return]

    def _read_crash_log(self) -> str:
        with suppress(ValueError):  # closed by another thread
            self._crash_log.seek(0)
            dump = self._crash_log.read(100_000).replace(b"\r", b"")
            # faulthandler escapes letters beyond ASCII, but not the backslashes of a path.
            escapes = r"\\x[89a-f][0-9a-f]|\\u[0-9a-f]{4}"
            return re.sub(escapes, lambda at: chr(int(at[0][2:], 16)), dump.decode("latin-1"))
        return ""


def _error_in_dump(dump: str, seconds: float) -> CodeError:
    """What faulthandler saw. It dumps the oldest thread last, and its innermost frame first."""
    *_, frames = [], *filter(None, map(_DUMPED_FRAME.findall, dump.split(_DUMPED_THREAD)))
    error = CodeError(Mistake.CRASHED, Message("python.crashed"))
    if dump.startswith(_DUMPED_TIMEOUT):
        error = code_errors.never_finished(seconds)
    return error.at(
        (SourceLine(file, int(line)), function)
        for file, line, function in reversed(frames)
        if is_pupils_file(file)
    )


def _end(process: "subprocess.Popen[bytes]", crash_log: IO[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for file in filter(None, (process.stdin, crash_log)):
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
    """The other process: make the object, and answer calls on it until the pipe closes."""
    requests, replies, crash_log = open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.dup(2)  # noqa: SIM115, PTH123
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.enable(crash_log)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    hosts: list[object] = []

    def answer(request: bytes) -> bytes:
        if not hosts:
            hosts.append(pickle.loads(request)())
            return pickle.dumps((None, None))
        method, arguments = pickle.loads(request)
        return pickle.dumps((method(*hosts, *arguments), None))

    while size := int.from_bytes(requests.read(8)):
        seconds, request = pickle.loads(requests.read(size))
        if seconds:  # this watchdog is a C thread, so it fires even while `9**9**9` holds the GIL
            faulthandler.dump_traceback_later(seconds, file=crash_log, exit=True)
        call = run_guarded(answer, request, limits=None)
        faulthandler.cancel_dump_traceback_later()
        _write(replies, call.value or pickle.dumps((None, call.error)))
    os._exit(0)  # without waiting for any thread that a call left running
