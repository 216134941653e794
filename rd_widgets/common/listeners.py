"""The one way in which an object that owns some state tells others that it has changed."""

from collections.abc import Callable
from functools import partial
from typing import Any

Listener = Callable[[], object]


class Listeners:
    """Functions to call after each change. They read the new state from its owner."""

    def __init__(self) -> None:
        self._listeners: dict[object, Listener] = {}

    def add(self, listener: Listener) -> Callable[[], object]:
        """Start calling a function. Returns the function that stops this."""
        self._listeners[key := object()] = listener
        return partial(self._listeners.pop, key, None)

    def notify(self) -> None:
        for key, listener in list(self._listeners.items()):
            if key in self._listeners:  # an earlier listener may have removed it
                listener()

    def __reduce__(self) -> tuple[Any, ...]:
        """Nobody listens to a copy."""
        return Listeners, ()
