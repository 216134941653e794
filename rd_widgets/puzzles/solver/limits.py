"""How long a search may go on, and what is said when it may not go on any longer."""

import math
import threading
import time

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted

TIME_LIMIT = 60.0


class NotKnownError(RiverError):
    """The search ended early, so there may or may not be a solution.

    >>> try:
    ...     rd.solve("one-at-a-time", time_limit=0.000001)
    ... except rd.NotKnownError:
    ...     print("It needs more time.")
    It needs more time.
    """


class Limit:
    """So many seconds from now (None for no end), or until another thread sets `stop`."""

    def __init__(self, seconds: float | None = None, stop: threading.Event | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise RiverError(Message("solver.bad_time_limit", seconds=quoted(seconds)))
        self._seconds = seconds
        self._deadline = time.monotonic() + (seconds or math.inf)
        self._stop = stop

    def check(self) -> None:
        """Raise `NotKnownError` if the search must end."""
        if self._stop and self._stop.is_set():
            raise NotKnownError(Message("solver.stopped"))
        if time.monotonic() > self._deadline:
            raise NotKnownError(Message("solver.out_of_time", seconds=self._seconds))
