"""Exercises in which a pupil searches a graph, which notes the order of the visits."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from types import FrameType
from typing import Any

import networkx as nx

from rd_widgets import graphs
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.explaining.silent_mistakes import return_in_loop
from rd_widgets.execution.guard import Call, ask, noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.courses.crossings import Challenge
from rd_widgets.learning.courses.exercise import Exercise, river_label
from rd_widgets.learning.courses.verdict import SearchTrace, Verdict
from rd_widgets.learning.plans import view
from rd_widgets.learning.plans.river_builders import field_river
from rd_widgets.puzzles.model import Puzzle

START, GOAL = "west", "east"

_RIVERS = 4
_MOST_VISITS = 60

_NETWORKX = Path(nx.__file__).parent
_GRAPH_FILES = (str(_NETWORKX / "classes"), Mapping.get.__code__.co_filename, __file__)
_SEARCH_FILES = tuple(
    str(_NETWORKX / "algorithms" / name) for name in ("traversal", "shortest_paths", "simple_paths")
)
_VIEW_SEARCH = (view.__file__, "ahead")


@lru_cache(maxsize=32)
def _field(seed: int) -> Puzzle:
    return field_river(Random(seed))


class _WatchedNeighbours(dict[str, Any]):
    """A graph's own table. Every way of asking for one place's neighbours ends by looking here."""

    visits: list[str]

    def __getitem__(self, place: str) -> Any:
        neighbours = super().__getitem__(place)
        is_new = len(self.visits) < _MOST_VISITS and self.visits[-1:] != [place]
        if is_new and _is_asked_by_pupil(sys._getframe(1)):
            self.visits.append(place)
        return neighbours


class _WatchedGraph(graphs.Graph):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._adj: _WatchedNeighbours = _WatchedNeighbours(self._adj)
        self._adj.visits = self.visits = list[str]()

    def neighbors(self, n: str) -> Iterator[str]:
        return iter(list(self[n]))

    def __getitem__(self, n: str) -> Any:
        if n not in self:
            raise RiverError(Message("exercise.not_in_graph", place=quoted(n)))
        return super().__getitem__(n)


def _is_asked_by_pupil(frame: FrameType) -> bool:
    """Whether a question comes from outside networkx, through nothing but a graph's own methods."""
    while frame.f_back and frame.f_code.co_filename.startswith(_GRAPH_FILES):
        frame = frame.f_back
    return not frame.f_code.co_filename.startswith(str(_NETWORKX))


def _uses_networkx_search(call: Call) -> bool:
    return any(file.startswith(_SEARCH_FILES) for file, _ in call.library_calls)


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
            with noting_variables(False):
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
        # A pupil who has searched for themselves may well ask networkx too, to compare.
        elif not error and _uses_networkx_search(call) and len(set(watched.visits)) < 2:
            error = CodeError(Mistake.NO_SEARCH, Message("exercise.no_search"))
        breadth_first = tuple(nx.bfs_tree(graph, START))
        visits = tuple(watched.visits)
        if not error and visits in ((), tuple(graph)):  # it read all the neighbours at once
            visits = tuple(call.value)
        return SearchTrace(puzzle, label, visits, breadth_first, call, error)


@dataclass(frozen=True, kw_only=True)
class SearchChallenge(Challenge):
    """Rivers to cross by a search of the pupil's own: neither networkx's nor the view's."""

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        verdict = super().mark(answer, seeds)
        calls = [call for tried in verdict.attempts for _, call in tried.calls]
        if any(_VIEW_SEARCH in call.library_calls for call in calls):
            reason = Message("exercise.view_searches")
        elif any(map(_uses_networkx_search, calls)):
            reason = Message("exercise.no_search")
        else:
            return verdict
        if verdict.error:
            return verdict
        return Verdict.failed(Mistake.NO_SEARCH, reason, attempts=verdict.attempts)
