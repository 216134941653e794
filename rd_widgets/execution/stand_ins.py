"""What guarded code gets in place of the screen, the keyboard, `exit` and `time.sleep`.

These belong to the whole interpreter, so each stand-in looks at which thread is calling it. Other
threads get the real thing, and guards in several threads may begin and end in any order.
"""

import builtins
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NoReturn, Protocol

SPARE_DEPTH = 500  # calls on top of Python's usual limit, for the guard and its caller


class Guard(Protocol):
    def note_print(self, text: str, frame: FrameType) -> None: ...

    def note_sleep(self, seconds: float, frame: FrameType) -> None: ...


class _Thread(threading.local):
    guard: Guard | None = None


_thread = _Thread()
_lock = threading.Lock()
_users = 0
_replaced: list[tuple[dict[str, Any], str, object]] = []
_raised_limit = 0


@contextmanager
def standing_in(guard: Guard, home: dict[str, Any]) -> Iterator[None]:
    """`home` has the globals of the code, which may have taken `sleep` before this began."""
    global _users
    with _lock:
        if not _users:
            _put_in()
        _users += 1
        for name in [name for name, value in home.items() if value is _real_sleep]:
            _replace(home, name, sleep)
    outer, _thread.guard = _thread.guard, guard
    try:
        yield
    finally:
        _thread.guard = outer
        with _lock:
            _users -= 1
            if not _users:
                _take_out()


def _put_in() -> None:
    global _raised_limit
    for name in ("stdout", "stderr"):
        _replace(vars(sys), name, _Printer(getattr(sys, name)))
    _replace(vars(time), "sleep", sleep)
    _replace(vars(builtins), "input", _unless_guarded(builtins.input, _no_input))
    # A notebook's own `exit()` would end its kernel.
    notebook = vars(sys.modules["__main__"])
    for name in ("exit", "quit"):
        if name in vars(builtins):
            _replace(vars(builtins), name, _unless_guarded(vars(builtins)[name], _only_raise))
        if type(notebook.get(name)).__module__ == "IPython.core.autocall":
            _replace(notebook, name, _unless_guarded(notebook[name], _only_raise))
    sys.setrecursionlimit(_raised_limit := sys.getrecursionlimit() + SPARE_DEPTH)


def _replace(namespace: dict[str, Any], name: str, stand_in: object) -> None:
    _replaced.append((namespace, name, namespace[name]))
    namespace[name] = stand_in


def _take_out() -> None:
    while _replaced:
        namespace, name, real = _replaced.pop()
        namespace[name] = real
    if sys.getrecursionlimit() == _raised_limit:  # or else the code chose its own
        sys.setrecursionlimit(_raised_limit - SPARE_DEPTH)


_real_sleep = time.sleep


def sleep(seconds: float, /) -> None:
    """Nobody watches guarded code as it runs, so a pause takes no time."""
    if _thread.guard is None or not isinstance(seconds, int | float) or seconds < 0:
        _real_sleep(seconds)
    else:
        _thread.guard.note_sleep(seconds, sys._getframe(1))


def _unless_guarded(real: Callable[..., Any], stand_in: Callable[[], Any]) -> Callable[..., Any]:
    def either(*arguments: object, **named: object) -> Any:
        return stand_in() if _thread.guard else real(*arguments, **named)

    return either


def _no_input() -> NoReturn:
    raise EOFError


def _only_raise() -> NoReturn:
    raise SystemExit


class _Printer:
    def __init__(self, real: Any) -> None:
        self._real = real

    def write(self, text: str) -> int:
        if _thread.guard:
            _thread.guard.note_print(text, sys._getframe(1))
        elif self._real:
            self._real.write(text)
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        if self._real and not _thread.guard:
            self._real.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)
