"""Threads to wait on sandboxes with. Python's lock is free while WebAssembly runs."""

import threading
from collections.abc import Callable, Generator, Sequence
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

Job = TypeVar("Job")
T = TypeVar("T")

_STACK_BYTES = 16 * 2**20  # WebAssembly uses the thread's own stack, which is small on some systems

_starting = threading.Lock()


class _Worker(threading.Thread):
    def __init__(self, target: Callable[[], None], stop: threading.Event) -> None:
        super().__init__(target=copy_context().run, args=(target,))
        self.stop = stop
        with _starting:
            usual = threading.stack_size(_STACK_BYTES)
            try:
                self.start()
            finally:
                threading.stack_size(usual)


def share_out(
    jobs: Sequence[Job], workers: Sequence[Callable[[Job], T]]
) -> Generator[T, None, None]:
    """Yield each job's result as it comes. Once this is closed, no more are begun.

    Each of the `workers` gets a thread, and takes a job whenever it has none.
    """
    waiting, stop = list(reversed(jobs)), threading.Event()
    done: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()

    def serve(work: Callable[[Job], T]) -> None:
        while not stop.is_set():
            try:
                job = waiting.pop()
            except IndexError:
                return
            try:
                done.put((work(job), None))
            except BaseException as error:
                done.put((None, error))

    try:
        for work in workers:
            _Worker(partial(serve, work), stop)
        for _ in jobs:
            result, error = done.get()
            if error:
                raise error
            yield result
    finally:
        stop.set()


def in_worker(work: Callable[[], T]) -> T:
    """Do it in a thread that has a deep stack, and where Ctrl+C cannot land inside WebAssembly."""
    if isinstance(threading.current_thread(), _Worker):
        return work()
    (result,) = share_out([None], [lambda _: work()])
    return result


def is_abandoned() -> bool:
    """Whether nobody waits for this thread's work any more."""
    thread = threading.current_thread()
    return isinstance(thread, _Worker) and thread.stop.is_set()
