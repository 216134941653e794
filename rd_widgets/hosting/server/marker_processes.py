"""The server's markers, each in a process of its own.

A mission leaves the sandbox about a hundred times, and a thread would wait for Python's lock
behind the web calls each time.
"""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path

from rd_widgets.common.text.languages import Asker, ask_for
from rd_widgets.execution import threads
from rd_widgets.execution.sandbox import machine
from rd_widgets.hosting.server import markers
from rd_widgets.hosting.server.contests.judging import judge_next
from rd_widgets.hosting.server.data.database import Database
from rd_widgets.hosting.server.data.tables import Lane
from rd_widgets.hosting.server.subjects import BUNDLED_SUBJECTS, bundled_subject
from rd_widgets.hosting.server.warming_up import WarmUp

_MARKERS = (markers.QUICK_LANES, markers.QUICK_LANES, markers.SLOW_LANES)
_LOOK = 1  # seconds between looks for one that has ended

_log = logging.getLogger(__name__)


@contextmanager
def marker_processes(folder: Path, database_url: str | None) -> Iterator[None]:
    stop = threading.Event()
    keepers = [
        threading.Thread(target=_keep_alive, args=(folder, database_url, lanes, stop))
        for lanes in _MARKERS
    ]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stop.set()
        for keeper in keepers:
            keeper.join()


def _keep_alive(
    folder: Path, database_url: str | None, lanes: Sequence[Lane], stop: threading.Event
) -> None:
    while not stop.is_set():
        process = multiprocessing.get_context("spawn").Process(
            target=_mark, args=(folder, database_url, lanes)
        )
        process.start()
        while not stop.wait(_LOOK) and process.is_alive():
            pass
        if not stop.is_set():
            _log.error("A marker ended with code %s, and is started again.", process.exitcode)
        process.kill()
        process.join()


def _mark(folder: Path, database_url: str | None, lanes: Sequence[Lane]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends this
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()
    ask_for(Asker.VARIABLE, None)  # what is stored is English
    database = Database(folder, database_url)
    machine.prepare(progress=False)
    if is_slow := lanes == markers.SLOW_LANES:
        markers.queue_changed_exercises(database)
    for name in BUNDLED_SUBJECTS:  # or else the first pupil would wait for this
        bundled_subject(name)
    spare_job = partial(judge_next, database) if is_slow else WarmUp(database).take_turn
    threads.in_worker(lambda: markers.keep_marking(database, lanes, threading.Event(), spare_job))


def _end_with(server: BaseProcess) -> None:
    server.join()
    os._exit(0)
