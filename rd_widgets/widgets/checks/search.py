"""A pupil's search spreading over the board, step for step beside networkx's."""

from collections.abc import Sequence

from rd_widgets import graphs
from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.theme import LIT, WHITE
from rd_widgets.learning.exercises.verdict import SearchTrace
from rd_widgets.learning.plans.view import open_spans
from rd_widgets.rules.names import span_name
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.controls import write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.checks.search_replay import VISITED, SearchReplay
from rd_widgets.widgets.parts.board import BoardView


class SearchView(SearchReplay[SearchTrace]):
    """Places are numbered as they are visited, and each is joined to the one it was found from."""

    def __init__(self, panel: Panel, traces: Sequence[SearchTrace]) -> None:
        controls = panel.controls
        self._boards = BoardView(panel), BoardView(panel)
        self._captions = controls.html(css="rd-story"), controls.html(css="rd-story")
        halves = zip(self._boards, self._captions, strict=True)
        columns = controls.columns(*([board.widget, caption] for board, caption in halves))
        super().__init__(panel, traces, self._boards[0], columns)

    def _show_step(self, step: int) -> None:
        position = self.trace.puzzle.position
        searches = (
            (Message("replay.your_search"), self.trace.visits[:step]),
            (Message("replay.networkx_search"), self.trace.networkx_visits[:step]),
        )
        for board, caption, (whose, visits) in zip(
            self._boards, self._captions, searches, strict=True
        ):
            board.show(position, search_highlights(position, visits))
            places = (
                Message("replay.visited", places=visits)
                if visits
                else Message("replay.nothing_visited")
            )
            write(caption, tag("b", whose, " "), places)

    def _read_steps(self) -> list[Position]:
        count = max(len(self.trace.visits), len(self.trace.networkx_visits))
        return [self.trace.puzzle.position] * count


def search_highlights(position: Position, visits: Sequence[str]) -> list[Highlight]:
    """Orange for places visited, yellow for the latest, and white for those only seen so far."""
    graph = graphs.build_graph(position)
    highlights = {place: Highlight(place, WHITE) for place in visits[:1]}
    found_by = []
    for number, place in enumerate(visits, 1):
        for neighbour in graph[place]:
            if neighbour not in highlights:
                highlights[neighbour] = Highlight(neighbour, WHITE)
                found_by.append(Highlight(span_name(place, neighbour), WHITE))
        highlights[place] = Highlight(place, LIT if number == len(visits) else VISITED, str(number))
    return [*highlights.values(), *open_spans(position), *found_by]
