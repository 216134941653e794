"""A graph that tells which places a pupil's search asks for the neighbours of."""

import sys
from collections.abc import Callable, Iterator, Mapping
from types import FrameType
from typing import Any

from rd_widgets import graphs
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted

_MOST_VISITS = 60
_GRAPH_MODULES = ("networkx.classes", Mapping.get.__globals__["__name__"], __name__)


class _WatchedNeighbours(dict[str, Any]):
    """A graph's own table. Every way of asking for one place's neighbours ends by looking here."""

    note: Callable[[str], object] | None = None
    _count = 0
    _last = ""

    def __getitem__(self, place: str) -> Any:
        neighbours = super().__getitem__(place)
        is_new = self._count < _MOST_VISITS and place != self._last
        if is_new and self.note and _is_asked_by_pupil(sys._getframe(1)):
            self._count, self._last = self._count + 1, place
            self.note(place)
        return neighbours


class WatchedGraph(graphs.Graph):
    def __init__(self, *arguments: Any, note: Callable[[str], object] | None = None) -> None:
        super().__init__(*arguments)
        self._adj: _WatchedNeighbours = _WatchedNeighbours(self._adj)
        self._adj.note = note

    def neighbors(self, n: str) -> Iterator[str]:
        return iter(list(self[n]))

    def __getitem__(self, n: str) -> Any:
        if n not in self:
            raise RiverError(Message("exercise.not_in_graph", place=quoted(n)))
        return super().__getitem__(n)


def _is_asked_by_pupil(frame: FrameType) -> bool:
    """Whether a question comes from outside networkx, through nothing but a graph's own methods."""
    while frame.f_back and _module(frame).startswith(_GRAPH_MODULES):
        frame = frame.f_back
    return not _module(frame).startswith("networkx")


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
