"""What the views of a search share: a picture of each river, and a playback bar."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

import ipywidgets as widgets

from rd_widgets.learning.exercises.verdict import SearchTrace, StateSearchTrace
from rd_widgets.learning.plans.steps import Pause
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.thumbnails import Thumbnail, ThumbnailStrip
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.replay import PlayVerb, Replay

VISITED = "#ff7b00"

TraceT = TypeVar("TraceT", SearchTrace, StateSearchTrace)


class SearchReplay(ABC, Generic[TraceT]):
    """The `columns` go under the playback bar, which is that of `board`."""

    def __init__(
        self, panel: Panel, traces: Sequence[TraceT], board: BoardView, columns: widgets.Box
    ) -> None:
        self._traces: Sequence[TraceT] = traces
        thumbnails = [
            Thumbnail(each.label, each.puzzle.position, not each.error) for each in traces
        ]
        self._thumbnails = ThumbnailStrip(panel.controls, thumbnails, self._load)
        self._replay: Replay[Pause] = Replay(
            panel, board, traces[0].puzzle.position, verb=PlayVerb.PLAY
        )
        self.widget = panel.controls.box(
            self._thumbnails.widget, self._replay.widget, columns, css="rd-column rd-search"
        )
        self._load()

    @property
    def trace(self) -> TraceT:
        """The search on show."""
        return self._traces[self._thumbnails.current]

    def show(self) -> None:
        self._show_step(self._replay.timeline.at)
        self._thumbnails.show()
        self._replay.show_controls()

    @abstractmethod
    def _read_steps(self) -> list[Position]:
        """The position after each step of the search on show."""

    @abstractmethod
    def _show_step(self, step: int) -> None: ...

    def _load(self) -> None:
        steps = [Pause(position) for position in self._read_steps()]
        self._replay.load(self.trace.puzzle.position, steps, at=len(steps))
