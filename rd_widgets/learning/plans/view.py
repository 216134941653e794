"""What a pupil's function is given. The docstrings here are what `help(view)` shows to a pupil."""

from functools import lru_cache, partial

from rd_widgets import graphs
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, say
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import GUIDE
from rd_widgets.execution.explaining.failure_sites import ViewBase
from rd_widgets.execution.places import Outside
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.choices import read_choice
from rd_widgets.rules.names import in_order
from rd_widgets.rules.position import Position
from rd_widgets.rules.state import State

# Pupils ask for `view.ahead` over and over, and a trial meets the same position many times.
_way_ahead = lru_cache(maxsize=2048)(graphs.way_ahead)


class PuzzleView(ViewBase):
    """The river at the start of a round. You can look at it, but only cards can change it.

    view.at             where you stand              "west"
    view.goal           where you must get to        "east"
    view.ahead          the spans on your way        ["A-west", "A-B", "B-east"]
    view.gap("A-B")     how wide one span is         58
    view.gaps           how wide every span is       {"A-B": 58, "A-west": 47, "B-east": 60}
    view.reserve        the planks you can lay       [2, 3]
    view.planks         the spans with a plank       ["A-west"]
    view.islands        every island                 ["A", "B"]
    view.stones         the islands with a stone     ["A"]
    view.rivals         where the rivals stand       ["east"]
    view.round          which round this is          1
    view.first          who plays first this round   "red"
    view.colour         your colour                  "red"
    view.walk_graph     spaces, and the steps between them
    view.build_graph    villages and islands, and the spans between them
    """

    __slots__ = ("_position", "_puzzle", "_state", "_way")

    def __init__(self, puzzle: Puzzle, state: State | None = None) -> None:
        self._puzzle = puzzle
        self._state = state or puzzle.engine_state()
        self._position = self._state.position
        self._way = Outside(partial(_way_ahead, self._position, puzzle.you))  # where the cache is

    @property
    def at(self) -> str:
        """Where you stand: a village, or a span with a plank."""
        return self._position.pawns[self.colour]

    @property
    def goal(self) -> str:
        """The village that you must reach."""
        return self._puzzle.goal

    @property
    def ahead(self) -> list[str]:
        """The spans between you and your goal, nearest first. Some may have no plank yet."""
        return list(self._way())

    def gap(self, span: str) -> int:
        """How wide a span is. Plank 1 is 40 long, plank 2 is 50, and so on up to 90.

        >>> rd.look("total_width").gap("A-west")
        47
        """
        board = self._position.board
        return board.gap(str(read_choice(board, "span", span)))

    @property
    def gaps(self) -> dict[str, int]:
        """Every span that is narrow enough for a plank, with its width."""
        return {span: self.gap(span) for span in self._position.board.spans}

    @property
    def reserve(self) -> list[int]:
        """The numbers of the planks that you can lay, shortest first."""
        return list(self._position.reserves[self.colour])

    @property
    def planks(self) -> list[str]:
        """The spans that have a plank on them."""
        return in_order(self._position.planks)

    @property
    def islands(self) -> list[str]:
        """Every island, with a stone or without."""
        return list(self._position.board.islands)

    @property
    def stones(self) -> list[str]:
        """The islands that have a stone on them."""
        return list(self._position.stones)

    @property
    def rivals(self) -> list[str]:
        """The spaces where your rivals stand."""
        return [self._position.pawns[rival] for rival in self._puzzle.rivals]

    @property
    def round(self) -> int:
        """The round that is about to be played. The first is 1."""
        return self._state.next_slot().round

    @property
    def first(self) -> str:
        """The colour that plays first in this round."""
        return self._state.next_slot().order[0]

    @property
    def colour(self) -> str:
        """Your colour."""
        return self._puzzle.you

    @property
    def walk_graph(self) -> graphs.Graph:
        """A networkx graph of the spaces, joined where one step leads from one to the other."""
        return graphs.walk_graph(self._position)

    @property
    def build_graph(self) -> graphs.Graph:
        """A networkx graph of the villages and islands, joined where a plank lies or could lie."""
        return graphs.build_graph(self._position)

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.__slots__:
            raise RiverError(Message("attempt.view_is_read_only", name=name))
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return say("attempt.view", round=self.round, at=self.at, reserve=str(self.reserve))

    def _repr_svg_(self) -> str:
        return position_svg(
            self._position, self._puzzle.brief, highlights=open_spans(self._position)
        )


def open_spans(position: Position) -> list[Highlight]:
    """A dashed line wherever a plank could go."""
    edges = graphs.build_graph(position).edges(data=True)
    return [Highlight(edge["span"], GUIDE, style="dash") for *_, edge in edges if not edge["laid"]]
