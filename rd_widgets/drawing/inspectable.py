"""The position that users get: the engine's, with its graphs and its picture."""

from typing import TYPE_CHECKING

from rd_widgets.drawing.pictured import HasPicture
from rd_widgets.rules.position import Position

if TYPE_CHECKING:
    import networkx as nx


class InspectablePosition(Position, HasPicture):
    """Make one with `InspectablePosition(*position)`. Every position played from it is one too.

    The methods import on first use, because networkx is slow to load.
    """

    __slots__ = ()

    def walk_graph(self) -> "nx.Graph[str]":
        """A networkx graph of the spaces, joined where one step leads from one to the other.

        >>> graph = rd.load_puzzle("first-steps").position.walk_graph()
        >>> sorted(graph["A-west"])
        ['A-east', 'west']
        """
        from rd_widgets.graphs import walk_graph

        return walk_graph(self)

    def build_graph(self) -> "nx.Graph[str]":
        """A networkx graph of the villages and islands, joined where a plank lies or could lie.

        >>> graph = rd.load_puzzle("first-bridge").position.build_graph()
        >>> graph["west"]["A"]["needs"]  # the shortest plank that reaches
        2
        """
        from rd_widgets.graphs import build_graph

        return build_graph(self)

    def _svg(self, animated: bool) -> str:
        from rd_widgets.drawing.svg import position_svg

        return position_svg(self)
