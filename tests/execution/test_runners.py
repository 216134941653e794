import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from rd_widgets import RiverError
from rd_widgets.common.host import usable_cores
from rd_widgets.execution import worker
from rd_widgets.execution.code_errors import CodeFailedError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.process import ProcessRunner
from rd_widgets.execution.runners import InlineRunner

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def process():
    yield (runner := ProcessRunner(list))
    runner.close()


@pytest.fixture(params=["inline", "process"])
def runner(request, process):
    process.reset()
    return InlineRunner(list) if request.param == "inline" else process


def run(source):
    """A call that runs some code as if it were the file zoë.py."""
    return lambda _: exec(compile(source, "zoë.py", "exec"), {})


def failure(runner, source, seconds=None):
    with pytest.raises(CodeFailedError) as caught:
        runner.call(run(source), seconds=seconds)
    return caught.value.error


def has_ended(*pids):
    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 10
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not any(map(is_running, pids))


def test_a_runner_keeps_its_object_until_it_is_reset(runner):
    runner.call(list.append, 42)
    assert runner.call(list.copy) == [42]
    runner.reset()
    assert runner.call(list.copy) == []


def test_output_goes_nowhere(runner, capfd):
    assert runner.call(run("print('x' * 10**6, flush=True)"), seconds=30) is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ("1 / 0", Mistake.DIVISION_BY_ZERO),
        ("input()", Mistake.INPUT),
        ("exit()", Mistake.EXIT),
        ("while True: pass", Mistake.NEVER_FINISHED),
    ],
)
def test_both_kinds_give_the_same_report(runner, line, mistake):
    error = failure(runner, f"pass\n{line}", seconds=0.5)
    assert (error.mistake, error.lines[-1]) == (mistake, ("zoë.py", 2))
    assert runner.call(len) == 0


@pytest.mark.parametrize("line", ["time.sleep(99)", "9 ** 9 ** 99"])
def test_a_process_stops_one_long_call_and_names_its_line(process, line):
    error = failure(process, f"import time\n{line}", seconds=0.5)
    assert str(error.message) == "Line 2: It was still running after 0.5 seconds."


def test_a_stall_is_stopped_even_without_the_watchdog(process):
    code = "import faulthandler, time\nfaulthandler.cancel_dump_traceback_later()\ntime.sleep(99)"
    stalled = process.call(lambda _: os.getpid())
    assert failure(process, code, seconds=0.5).mistake is Mistake.NEVER_FINISHED
    assert has_ended(stalled)


def test_a_crash_is_reported_and_the_next_call_starts_afresh(process):
    process.call(list.append, 42)
    assert failure(process, "import os\nos._exit(3)").mistake is Mistake.CRASHED
    assert process.call(list.copy) == []


@pytest.mark.parametrize("can_fork", {False, worker.CAN_FORK})
def test_a_reset_leaves_no_file_and_no_changed_module(process, can_fork, monkeypatch):
    monkeypatch.setattr(worker, "CAN_FORK", can_fork)
    process.call(run("import math\nmath.pi = 3\nopen('litter', 'w').close()"))
    folder = process.call(lambda _: Path.cwd())
    process.reset()
    assert process.call(run("import math, os\nassert math.pi > 3 and not os.listdir()")) is None
    assert not folder.exists()


def test_an_answer_that_cannot_be_sent_is_an_error(process):
    with pytest.raises(CodeFailedError, match="pickle"):
        process.call(lambda _: threading.Lock())


def test_a_closed_runner_starts_no_new_process():
    (runner := ProcessRunner(list)).close()
    with pytest.raises(RiverError, match="stopped"):
        runner.call(len)


@linux_only
def test_memory_is_limited():
    runner = ProcessRunner(list, memory=200 * 1024**2)
    assert failure(runner, "bytes(300 * 1024**2)").label == "MemoryError"
    runner.close()


@linux_only
def test_a_reset_ends_the_processes_that_a_call_started(process):
    pid = process.call(lambda _: subprocess.Popen(["sleep", "60"]).pid)
    process.reset()
    assert has_ended(pid)


@linux_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_an_interrupted_tournament(tmp_path, ending):
    (bot := tmp_path / "stuck.py").write_text(
        f"def program(view):\n    open({str(tmp_path / 'began')!r}, 'w')\n    9 ** 9 ** 99"
    )
    arguments = ["tournament", bot, "greedy", "--time-limit", "600"]
    command = psutil.Popen([sys.executable, "-m", "rd_widgets", *arguments])
    while not (tmp_path / "began").exists() and command.poll() is None:
        time.sleep(0.05)
    started = [child.pid for child in command.children(recursive=True)]
    command.send_signal(ending)
    command.wait(30)
    assert len(started) >= 4
    assert has_ended(*started)


def test_a_container_s_quota_limits_the_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(Path, "read_text", lambda _: "150000 100000\n")
    assert usable_cores() == 2
    monkeypatch.setattr(Path, "read_text", lambda _: "max 100000\n")
    assert usable_cores() == 64
