"""A pupil's search spreading over the board, step for step beside networkx's."""

from collections.abc import Sequence
from typing import cast

from rd_widgets import graphs
from rd_widgets.course.searches import SearchTrace
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.markup import tag
from rd_widgets.drawing.theme import LIT, WHITE
from rd_widgets.plans.steps import Pause
from rd_widgets.plans.view import open_spans
from rd_widgets.rules.events import Event
from rd_widgets.rules.names import span_name
from rd_widgets.rules.position import Position
from rd_widgets.widgets.controls import write
from rd_widgets.widgets.course.base import Thumbnails
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.replay import Replay

_VISITED = "#ff7b00"


class _StillBoard(BoardView):
    def show_motion(self, before: Position, event: Event, part: float) -> None:
        """Nothing moves, and drawing a frame would wipe the highlights."""


class SearchView:
    """Places are numbered as they are visited, and each is joined to the one it was found from."""

    def __init__(self, panel: Panel, spreads: Sequence[SearchTrace]) -> None:
        controls = panel.controls
        self._spreads = spreads
        tries = [(each.label, each.puzzle.position, not each.slip) for each in spreads]
        self._thumbnails = Thumbnails(controls, tries, self._load)
        self._boards = _StillBoard(panel), _StillBoard(panel)
        self._captions = controls.html(css="rd-story"), controls.html(css="rd-story")
        self._replay = Replay(panel, self._boards[0], spreads[0].puzzle.position, verb="Play")
        halves = zip(self._boards, self._captions, strict=True)
        self.widget = controls.box(
            self._thumbnails.widget,
            self._replay.widget,
            controls.columns(*([board.widget, caption] for board, caption in halves)),
            css="rd-column rd-search",
        )
        self._load()

    @property
    def spread(self) -> SearchTrace:
        """The search on show."""
        return self._spreads[self._thumbnails.current]

    def show(self) -> None:
        position, step = self.spread.puzzle.position, self._replay.timeline.at
        orders = {"Your search": self.spread.visits, "networkx": self.spread.networkx_visits}
        for board, caption, whose in zip(self._boards, self._captions, orders, strict=True):
            visits = orders[whose][:step]
            board.show(position, search_highlights(position, visits))
            write(caption, tag("b", whose, ": "), ", ".join(visits) or "nothing visited yet")
        self._thumbnails.show()
        self._replay.show_controls()

    def _load(self) -> None:
        position = self.spread.puzzle.position
        count = max(len(self.spread.visits), len(self.spread.networkx_visits))
        self._replay.load(position, cast("list[Event]", [Pause(position)] * count), at=count)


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
        highlights[place] = Highlight(
            place, LIT if number == len(visits) else _VISITED, str(number)
        )
    return [*highlights.values(), *open_spans(position), *found_by]
