"""Interrupting a thread when its time is up, which costs its code nothing until then."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LOOKS = 0.05

_lock = threading.Lock()
_alarms: dict[object, tuple[int, float, type[BaseException]]] = {}
_is_running = False


@contextmanager
def alarm(seconds: float, exception: type[BaseException]) -> Iterator[None]:
    """Raise an exception in this thread, once, if the block takes longer."""
    global _is_running
    key, thread = object(), threading.get_ident()
    with _lock:
        _alarms[key] = thread, time.monotonic() + seconds, exception
        if not _is_running:
            threading.Thread(target=_keep_watch, daemon=True).start()
            _is_running = True
    try:
        yield
    finally:
        with _lock:
            # If it has just gone off, it arrives here. Taking it back would hang Python 3.11.
            _alarms.pop(key, None)


def _keep_watch() -> None:
    global _is_running
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        with _lock:
            if not _alarms:
                _is_running = False
                return
            for key, (thread, deadline, exception) in list(_alarms.items()):
                if time.monotonic() > deadline:
                    del _alarms[key]
                    _raise_in(thread, exception)


def _raise_in(thread: int, exception: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(exception))
