"""A puzzle's state that tells when a pupil's search asks for its actions."""

from collections.abc import Callable
from typing import Any, Self

from rd_widgets.puzzles.definition import PuzzleDefinition
from rd_widgets.puzzles.states import PuzzleState
from rd_widgets.rules.cards import Card


class WatchedState(PuzzleState):
    """`note` is given the way from the start to each state that is opened, as notation."""

    __slots__ = ("_note", "_way")

    def __init__(self, puzzle: PuzzleDefinition, note: Callable[[str], object]) -> None:
        super().__init__(puzzle)
        self._note = note
        self._way: tuple[object, ...] = ()

    def actions(self) -> list[Card]:
        self._note("; ".join(map(str, self._way)))
        return super().actions()

    def after(self, action: object) -> Self:
        state = super().after(action)
        state._note, state._way = self._note, (*self._way, action)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the start is ever sent to a sandbox."""
        return WatchedState, (self._puzzle, self._note)
