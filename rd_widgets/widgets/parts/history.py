"""Undo and redo without limit, over any value that does not change."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """A value `now`, with all that it has been."""

    def __init__(self, first: T) -> None:
        self.now = first
        self.past: list[T] = []
        self.future: list[T] = []

    def push(self, value: T) -> None:
        """Make a change, unless it changes nothing."""
        if value != self.now:
            self.past.append(self.now)
            self.now, self.future = value, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()
