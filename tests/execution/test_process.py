import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from rd_widgets.execution.process import (
    CrashError,
    TimeLimitError,
    Worker,
    WorkerError,
    usable_cores,
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def worker():
    with Worker() as shared:
        yield shared


def run(source):
    """A call that runs some code as if it were the file zoë.py."""
    return lambda: exec(compile(source, "zoë.py", "exec"), {})


def test_calls_share_one_other_process(worker):
    offset = 2
    assert worker.call(lambda number: number + offset, 40) == 42
    assert worker.call(os.getpid) == worker.call(os.getpid) != os.getpid()


def test_it_works_in_the_given_folder(tmp_path):
    with Worker(folder=tmp_path) as worker:
        assert worker.call(Path.cwd).samefile(tmp_path)


def test_output_goes_nowhere(worker, capfd):
    noisy = run("import os\nprint('x' * 10**6, flush=True)\nos.write(2, b'y' * 10**6)")
    assert worker.call(noisy) is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 / 0", "ZeroDivisionError"), ("input()", "EOFError"), ("raise SystemExit", "SystemExit")],
)
def test_an_error_is_reported_and_the_process_lives(worker, line, message):
    before = worker.call(os.getpid)
    with pytest.raises(WorkerError, match=message) as caught:
        worker.call(run(f"pass\n{line}"))
    assert caught.value.frames[-1] == ("zoë.py", 2, "<module>")
    assert worker.call(os.getpid) == before


@pytest.mark.parametrize("line", ["while True: pass", "time.sleep(99)", "9 ** 9 ** 99"])
def test_a_stall_is_stopped_and_its_line_named(worker, line):
    with pytest.raises(TimeLimitError, match=r"after 0\.5 seconds") as caught:
        worker.call(run(f"import time\n{line}"), seconds=0.5)
    assert caught.value.frames[-1] == ("zoë.py", 2, "<module>")
    assert worker.call(abs, -1) == 1


def test_a_stall_is_stopped_even_without_the_watchdog(worker):
    code = "import faulthandler, time\nfaulthandler.cancel_dump_traceback_later()\ntime.sleep(99)"
    with pytest.raises(TimeLimitError):
        worker.call(run(code), seconds=0.5)


def test_a_crash_is_reported_and_the_next_call_starts_afresh(worker):
    with pytest.raises(CrashError):
        worker.call(os._exit, 3)
    assert worker.call(abs, -1) == 1


def test_an_answer_that_cannot_be_sent_is_an_error(worker):
    with pytest.raises(WorkerError, match="pickle"):
        worker.call(threading.Lock)


@linux_only
def test_memory_is_limited():
    with Worker(memory=200 * 1024**2) as worker, pytest.raises(WorkerError, match="MemoryError"):
        worker.call(lambda: len(bytes(300 * 1024**2)))


@linux_only
def test_closing_ends_the_processes_that_a_call_started():
    with Worker() as worker:
        pid = worker.call(lambda: subprocess.Popen(["sleep", "60"]).pid)
        assert is_running(pid)
    deadline = time.monotonic() + 10
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not is_running(pid)


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_a_container_s_quota_limits_the_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(Path, "read_text", lambda _: "150000 100000\n")
    assert usable_cores() == 2
    monkeypatch.setattr(Path, "read_text", lambda _: "max 100000\n")
    assert usable_cores() == 64
