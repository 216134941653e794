"""Slow work for a panel. It only computes an answer, which is then used on the event loop."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from rd_widgets.common import host
from rd_widgets.widgets.base.controls import Action
from rd_widgets.widgets.base.event_loop import has_event_loop
from rd_widgets.widgets.base.panel import Panel

T = TypeVar("T")

SlowWork = Callable[[threading.Event], T]  # should end soon after the event is set


async def computed(work: SlowWork[T]) -> T:
    """The answer of some work, from another thread so that clicks are answered meanwhile."""
    stop = threading.Event()
    try:
        if host.runs_in_browser():
            await asyncio.sleep(0.01)  # lets the page show that work has begun
            return work(stop)
        return await asyncio.to_thread(work, stop)
    finally:
        stop.set()


class BackgroundTask:
    """One piece of work at a time. `subject` gives all that an answer depends on.

    If the subject has changed by the time that the answer comes, the answer is dropped.
    """

    def __init__(
        self, panel: Panel, subject: Callable[[], object], dropped: Action = lambda: None
    ) -> None:
        self._panel, self._subject, self._dropped = panel, subject, dropped
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self, work: SlowWork[T], use: Callable[[T], object]) -> None:
        """`work` must read nothing that can change, and change nothing."""
        self.cancel()
        if has_event_loop():
            self._task = self._panel.spawn(self._run(work, use, self._subject()))
        else:
            use(work(threading.Event()))

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def _run(self, work: SlowWork[T], use: Callable[[T], object], subject: object) -> None:
        try:
            answer = await computed(work)
        finally:
            if self._task is asyncio.current_task():
                self._task = None
        self._panel.act(lambda: use(answer) if self._subject() == subject else self._dropped())
