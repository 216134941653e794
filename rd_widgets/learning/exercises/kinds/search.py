"""A search of a graph, which notes the order of the visits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

import networkx as nx
from markupsafe import Markup

from rd_widgets import graphs
from rd_widgets.common.text import Message
from rd_widgets.execution.asking import ask_for_data
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.explaining.silent_mistakes import return_in_loop
from rd_widgets.execution.guard import noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.places import Outside
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises import paper
from rd_widgets.learning.exercises.exercise import river_label
from rd_widgets.learning.exercises.named_function import Function, NamedFunction
from rd_widgets.learning.exercises.verdict import SearchTrace, Verdict
from rd_widgets.learning.plans.borrowed_searches import uses_networkx_search
from rd_widgets.learning.plans.river_builders import SeededRivers, field_river
from rd_widgets.learning.plans.watched_graph import WatchedGraph
from rd_widgets.puzzles.model import Puzzle

START, GOAL = "west", "east"


def _field(seed: int) -> Puzzle:
    return field_river(Random(seed))


_FIELDS = SeededRivers(_field, count=4, first_seed=1)


@dataclass(frozen=True, eq=False, kw_only=True)
class GraphSearch(NamedFunction):
    """A function of a graph, the start and perhaps the goal. `objection` judges what it gives."""

    kind = "search"
    bundled_keys = ("objection", "praise", "takes_goal")

    objection: Callable[[graphs.Graph, Any], str]
    praise: str
    places: tuple[str, ...] = (START,)

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(
            **file.shared,
            seeded_rivers=_FIELDS,
            objection=file.hook("objection"),
            praise=file.table.text("praise"),
            places=(START, GOAL) if file.table.switch("takes_goal") else (START,),
        )

    def _judged(self, function: Function, seeds: Sequence[int]) -> Verdict:
        searches: list[SearchTrace] = []
        for number, river in enumerate(self._rivers_tried(seeds), 1):
            label = river_label(number, self.river_count)
            with noting_variables(False):
                searches.append(self._search(function, river, label))
            if (error := searches[-1].error) and error.mistake.is_runaway:
                break
        for search in searches:
            if search.error:
                evidence = {"position": search.puzzle.position, "searches": tuple(searches)}
                return Verdict.of_error(search.error, search.label, **evidence)
        return Verdict(True, self.praise, searches=tuple(searches))

    def _search(self, function: Function, puzzle: Puzzle, label: Message) -> SearchTrace:
        graph = graphs.build_graph(puzzle.position)
        asked: list[str] = []
        note = Outside(lambda place: asked.append(place) if place in graph else None)
        call = ask_for_data(function, WatchedGraph(graph, note=note), *self.places)
        error = call.error
        if not error and (objection := self.objection(graph, call.value)):
            error = return_in_loop(call) or CodeError(Mistake.WRONG_SEARCH, objection)
        # A pupil who has searched for themselves may well ask networkx too, to compare.
        elif not error and uses_networkx_search(call) and len(set(asked)) < 2:
            error = CodeError(Mistake.NO_SEARCH, Message("exercise.no_search"))
        breadth_first = tuple(nx.bfs_tree(graph, START))
        visits = tuple(asked)
        if not error and visits in ((), tuple(graph)):  # it read all the neighbours at once
            visits = tuple(call.value)
        return SearchTrace(puzzle, label, visits, breadth_first, call, error)

    def _paper_parts(self) -> Iterator[Markup]:
        yield paper.named_rivers([self.river()], out_of=self.river_count, with_widths=False)
