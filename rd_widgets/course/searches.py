"""Exercises in which a pupil searches a graph, and the record of how that search spread."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import networkx as nx

from rd_widgets import graphs
from rd_widgets.course.exercise import Exercise, Verdict
from rd_widgets.errors import RiverError
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import Call, call
from rd_widgets.phrases import quoted
from rd_widgets.plans.river_builders import field_river
from rd_widgets.puzzle.model import Puzzle

START, GOAL = "west", "east"

_RIVERS = 4
_MOST_VISITS = 60


class SearchTrace(NamedTuple):
    """One search of one river: the places whose neighbours it asked for, in that order."""

    puzzle: Puzzle
    label: str
    visits: tuple[str, ...]
    call: Call
    slip: CodeError | None

    @property
    def networkx_visits(self) -> tuple[str, ...]:
        """The order of networkx's own breadth-first search."""
        return tuple(nx.bfs_tree(graphs.build_graph(self.puzzle.position), START))


@lru_cache(maxsize=32)
def _field(seed: int) -> Puzzle:
    return field_river(Random(seed))


class _WatchedGraph(graphs.Graph):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.visits: list[str] = []

    def neighbors(self, n: str) -> Iterator[str]:
        return iter(list(self[n]))

    def __getitem__(self, n: str) -> Any:
        if n not in self:
            raise RiverError(f"{quoted(n)} is not a place in this graph.")
        if len(self.visits) < _MOST_VISITS and self.visits[-1:] != [n]:
            self.visits.append(n)
        return super().__getitem__(n)


@dataclass(frozen=True, kw_only=True)
class GraphSearch(Exercise):
    """A function of a graph and some `places`. `objection` judges what it gives."""

    objection: Callable[[graphs.Graph, Any], str]
    praise: str
    places: tuple[str, ...] = (START,)

    def river(self, number: int = 1) -> Puzzle:
        if not isinstance(number, int) or not 1 <= number <= _RIVERS:
            raise RiverError(f"{self.name} has rivers 1 to {_RIVERS}, not {quoted(number)}.")
        return _field(number)

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        seen = [(f"River {number}", self.river(number)) for number in range(1, _RIVERS + 1)]
        spreads = []
        for label, puzzle in [*seen, *(("A new river", _field(s)) for s in seeds)]:
            spreads.append(spread := self._search(answer, puzzle, label))
            if spread.slip and spread.slip.ran_away:
                break
        for spread in spreads:
            if spread.slip:
                verdict = Verdict.of_slip(spread.slip)
                message, position = f"{spread.label}. {spread.slip}", spread.puzzle.position
                return replace(verdict, message=message, position=position, spreads=tuple(spreads))
        return Verdict(True, self.praise, spreads=tuple(spreads))

    def _search(self, answer: Callable[..., object], puzzle: Puzzle, label: str) -> SearchTrace:
        graph = graphs.build_graph(puzzle.position)
        watched = _WatchedGraph(graph)
        made = call(answer, watched, *self.places)
        slip = made.slip
        if not slip and made.value is None:
            slip = code_errors.no_return(answer, made.last_line)
        elif not slip and (objection := self.objection(graph, made.value)):
            slip = CodeError("wrong search", objection)
        elif not slip and not watched.visits:
            slip = CodeError("no search", "Search the graph yourself, with graph.neighbors(place).")
        return SearchTrace(puzzle, label, tuple(watched.visits), made, slip)
