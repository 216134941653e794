"""Exercises in which a pupil searches a graph, which notes the order of the visits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

import networkx as nx

from rd_widgets import graphs
from rd_widgets.course.exercise import Exercise, river_label
from rd_widgets.course.verdict import SearchTrace, Verdict
from rd_widgets.errors import RiverError
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import ask
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.silent_mistakes import return_in_loop
from rd_widgets.plans.river_builders import field_river
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.text import Message, quoted

START, GOAL = "west", "east"

_RIVERS = 4
_MOST_VISITS = 60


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
            raise RiverError(Message("exercise.not_in_graph", place=quoted(n)))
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
        self.check_river_number(number, _RIVERS)
        return _field(number)

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        if not callable(answer):
            return self.not_a_function()
        searches: list[SearchTrace] = []
        for number, seed in enumerate([*range(1, _RIVERS + 1), *seeds], 1):
            searches.append(self._search(answer, _field(seed), river_label(number, _RIVERS)))
            if (error := searches[-1].error) and error.mistake.is_runaway:
                break
        for search in searches:
            if search.error:
                evidence = {"position": search.puzzle.position, "searches": tuple(searches)}
                return Verdict.of_error(search.error, search.label, **evidence)
        return Verdict(True, self.praise, searches=tuple(searches))

    def _search(self, answer: Callable[..., object], puzzle: Puzzle, label: Message) -> SearchTrace:
        graph = graphs.build_graph(puzzle.position)
        watched = _WatchedGraph(graph)
        call = ask(answer, watched, *self.places)
        error = call.error
        if not error and (objection := self.objection(graph, call.value)):
            error = return_in_loop(call) or CodeError(Mistake.WRONG_SEARCH, objection)
        elif not error and not watched.visits:
            error = CodeError(Mistake.NO_SEARCH, Message("exercise.no_search"))
        breadth_first = tuple(nx.bfs_tree(graph, START))
        return SearchTrace(puzzle, label, tuple(watched.visits), breadth_first, call, error)
