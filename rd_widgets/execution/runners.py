"""Where a pupil's code runs: in this Python, or in a process that can be ended.

Marking, tournaments and games are given a kind of runner, and work the same with either.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from queue import SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

from rd_widgets.common import host
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.execution.code_errors import CodeFailedError
from rd_widgets.execution.guard import Limits, run_guarded
from rd_widgets.execution.process import ProcessRunner

Host = TypeVar("Host")
Job = TypeVar("Job")
T = TypeVar("T")


class Runner(Protocol):
    """Keeps one object, which it makes when it is first needed, and calls its methods."""

    def call(self, method: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """`method(the_object, *arguments)`. Raises `CodeFailedError`, also when time is up."""

    def reset(self) -> None:
        """Forget the object. The next call gets a new one."""

    def close(self) -> None:
        """End for good. Another thread may do this during a call."""


RunnerKind = Callable[[Callable[[], Any]], Runner]  # is given the function that makes the object


class InlineRunner(Generic[Host]):
    """A `Runner` in this Python. The guard keeps the time, so it needs no thread or process."""

    def __init__(self, make: Callable[[], Host]) -> None:
        self._make = make
        self._host: Host | None = None

    def call(self, method: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        if self._host is None:
            self._host = self._make()
        limits = Limits(timeout=seconds) if seconds else None
        call = run_guarded(method, self._host, *arguments, limits=limits)
        if call.error:
            raise CodeFailedError(call.error)
        return call.value  # type: ignore[no-any-return]

    def reset(self) -> None:
        self._host = None

    close = reset


def safest_runner() -> RunnerKind:
    """Processes, wherever Python has them."""
    return InlineRunner if host.runs_in_browser() else ProcessRunner


def useful_runner_count(kind: RunnerKind) -> int:
    """How many runners of a kind can work at the same time."""
    return 1 if kind is InlineRunner else host.usable_cores()


def share_out(
    jobs: Iterable[Job], runners: Sequence[Runner], work: Callable[[Runner, Job], T]
) -> Generator[T, None, None]:
    """Do each job with whichever runner is free, and yield the results as they come.

    The runners are closed at the end. With more than one, a thread waits on each.
    """
    idle: SimpleQueue[Runner] = SimpleQueue()
    for runner in runners:
        idle.put(runner)

    def do(job: Job) -> T:
        runner = idle.get()
        try:
            return work(runner, job)
        finally:
            idle.put(runner)

    threads = ThreadPoolExecutor(len(runners))  # starts none until it is given a job
    try:
        if len(runners) == 1:
            yield from map(do, jobs)
        else:
            yield from (
                done.result() for done in as_completed([threads.submit(do, j) for j in jobs])
            )
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for runner in runners:
            runner.close()


def check_time_limit(seconds: object, longest: int) -> None:
    """Refuse a time limit that no call could be given."""
    if not isinstance(seconds, int | float) or not 0 < seconds <= longest:
        raise RiverError(Message("python.bad_time_limit", longest=longest, value=quoted(seconds)))
