"""The inside of a `ProcessRunner`'s process: it makes the object, and answers calls on it.

On Linux the process makes the object only once. It then forks a copy to answer the calls, and
another whenever that one ends, which is a hundred times quicker than starting Python again.
"""

import faulthandler
import gc
import os
import pickle
import select
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from typing import IO, Any, NoReturn

from rd_widgets.execution.guard import run_guarded

CAN_FORK = sys.platform == "linux"
COPY_ENDED = b"ended"  # sent in place of a reply, and in answer to END_COPY
END_COPY = b"end"


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. It is empty once the pipe has closed."""
    size = int.from_bytes(pipe.read(8))
    return message if len(message := pipe.read(size)) == size else b""


def serve(memory: int, scratch: str) -> NoReturn:
    """The first request makes the object. Each later one is a call, with its time limit."""
    requests, replies, crash_log = open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.dup(2)  # noqa: SIM115, PTH123
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.enable(crash_log)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    made = run_guarded(lambda: pickle.loads(receive(requests))(), limits=None)
    send(replies, pickle.dumps((None, made.error)))
    sys.dont_write_bytecode = True  # importing a pupil's module leaves nothing in its folder
    gc.freeze()  # or each copy would search, and so copy, all that was loaded before it
    while CAN_FORK and _fork_and_wait(requests, scratch):
        send(replies, COPY_ENDED)
    os.chdir(tempfile.mkdtemp(dir=scratch))
    while (request := receive(requests)) not in (b"", END_COPY):
        seconds, call = pickle.loads(request)
        if seconds:  # this watchdog is a C thread, so it fires even while `9**9**9` holds the GIL
            faulthandler.dump_traceback_later(seconds, file=crash_log, exit=True)
        answered = run_guarded(_answer, made.value, call, limits=None)
        faulthandler.cancel_dump_traceback_later()
        send(replies, answered.value or pickle.dumps((None, answered.error)))
    os._exit(0)  # without waiting for any thread that a call left running


def _answer(host: Any, call: bytes) -> bytes:
    method, arguments = pickle.loads(call)
    return pickle.dumps((method(host, *arguments), None))


def _fork_and_wait(requests: IO[bytes], scratch: str) -> bool:
    """False in the new copy. True here, once that copy and all that it started have ended.

    If the runner's own process ends first, however it does, so do these.
    """
    assert sys.platform == "linux"
    os.makedirs(scratch, exist_ok=True)  # noqa: PTH103 - the last copy may have deleted it
    copy_alive, held_by_copy = os.pipe()
    if (copy := os.fork()) == 0:
        os.setpgid(0, 0)
        return False
    os.close(held_by_copy)
    hang_ups = select.poll()
    for pipe in (copy_alive, requests):
        hang_ups.register(pipe, select.POLLHUP)
    is_abandoned = requests.fileno() in dict(hang_ups.poll())
    for kill in (os.killpg, os.kill):  # it may not have made its group yet
        with suppress(ProcessLookupError):
            kill(copy, signal.SIGKILL)
    os.waitpid(copy, 0)
    os.close(copy_alive)
    shutil.rmtree(scratch, ignore_errors=True)
    if is_abandoned:
        os._exit(0)
    return True
