"""Keeping an object in another process, where its calls can be stopped whatever they do.

This guards against accidents: endless loops, crashes, floods of output and runaway memory. It is
no sandbox, for the code keeps the user's own access to files and the network.
"""

import os
import pickle
import re
import shutil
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

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.execution import code_errors, worker
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine, is_pupils_file

Host = TypeVar("Host")
T = TypeVar("T")

MEMORY_LIMIT = 1024**3

_START_SECONDS = 120
_GRACE_SECONDS = 2  # for the process's own watchdog to say where it was stuck
_START_SCRIPT = (
    "import sys; sys.path[:] = sys.argv[3:]; "
    "from rd_widgets.execution.worker import serve; serve(int(sys.argv[1]), sys.argv[2])"
)
# Sets keep one order from run to run, and numpy does not start a thread for each core.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
_DUMPED_FRAME = re.compile(r'File "(.*)", line ([0-9]+) in (.*)')
_DUMPED_THREAD = "most recent call first"
_DUMPED_TIMEOUT = "Timeout"  # not ours


class ProcessRunner(Generic[Host]):
    """A `Runner` whose object lives in a process and a scratch folder of its own.

    Its output is thrown away and its input is empty. `memory` is in bytes, and holds on Linux.
    """

    def __init__(self, make: Callable[[], Host], *, memory: int = MEMORY_LIMIT) -> None:
        self._make, self._memory = make, memory
        self._process: _Process | None = None
        self._is_closed = False

    def call(self, method: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        request = pickle.dumps((seconds, cloudpickle.dumps((method, arguments))))
        try:
            value, error = self._started().ask(request, seconds)
        except BaseException:
            self._end_process()
            raise
        if error:
            raise CodeFailedError(error)
        return value  # type: ignore[no-any-return]

    def reset(self) -> None:
        if not (self._process and self._process.replace_copy()):
            self._end_process()

    def close(self) -> None:
        self._is_closed = True
        self._end_process()

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.end()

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
    """One life of a runner's process. See `worker` for its inside."""

    def __init__(self, memory: int) -> None:
        self._crash_log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `end` closes it
        scratch = tempfile.mkdtemp(prefix="rd-widgets-")
        paths = [str(Path(path).absolute()) for path in sys.path]
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START_SCRIPT, str(memory), scratch, *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._crash_log,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        self.end = weakref.finalize(self, _end, process, self._crash_log, scratch)
        # Windows cannot wait on a pipe with a time limit, so a thread reads it.
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, self._replies), daemon=True).start()

    def ask(self, request: bytes, seconds: float | None) -> tuple[Any, CodeError | None]:
        """A value or an error. Raises `CodeFailedError` if the process can give no more."""
        reply = self._exchange(request, seconds and seconds + _GRACE_SECONDS)
        if reply is None:
            raise CodeFailedError(code_errors.never_finished(seconds or 0))
        if reply not in (b"", worker.COPY_ENDED):
            return pickle.loads(reply)  # type: ignore[no-any-return]
        error = _error_in_dump(self._take_crash_log(), seconds or 0)
        if not reply:
            raise CodeFailedError(error)
        return None, error

    def replace_copy(self) -> bool:
        """Go on with a fresh copy of the object, and say whether that could be done."""
        return (
            worker.CAN_FORK and self._exchange(worker.END_COPY, _GRACE_SECONDS) == worker.COPY_ENDED
        )

    def _exchange(self, request: bytes, seconds: float | None) -> bytes | None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # a process that has gone gives an empty reply
            worker.send(self._process.stdin, request)
        with suppress(Empty):
            return self._replies.get(timeout=seconds)
        return None

    def _take_crash_log(self) -> str:
        with suppress(ValueError):  # closed by another thread
            self._crash_log.seek(0)
            dump = self._crash_log.read(100_000).replace(b"\r", b"")
            self._crash_log.truncate(self._crash_log.seek(0))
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


def _end(process: "subprocess.Popen[bytes]", crash_log: IO[bytes], scratch: str) -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    if worker.CAN_FORK:  # it now ends its copy, which is in another group
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
    elif sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    crash_log.close()
    shutil.rmtree(scratch, ignore_errors=True)


def _relay(pipe: IO[bytes], messages: "SimpleQueue[bytes]") -> None:
    """Pass on each message from a pipe, and then an empty one."""
    with pipe, suppress(OSError, MemoryError, OverflowError):
        while message := worker.receive(pipe):
            messages.put(message)
    messages.put(b"")
