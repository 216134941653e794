"""Find ways across a river. Each function takes a position, and most take a colour too.

Ways for one colour
    rd.graphs.shortest_way   how to walk to the goal on the planks that are there
    rd.graphs.cheapest_way   how to get there with the fewest new stones and planks
    rd.graphs.weak_planks    the planks that the pawn cannot do without
    rd.graphs.work_left      one number that says how far the pawn is from its goal

The river as a networkx graph
    rd.graphs.walk_graph     where pawns can walk
    rd.graphs.build_graph    where planks can lie

Only these six are public. The other functions below may change.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import networkx as nx

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.rules import options
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.names import in_order, is_span
from rd_widgets.rules.position import Position
from rd_widgets.rules.way_search import FromReserve, LaidAgain, LongestEverywhere, WaySearch
from rd_widgets.rules.work import least_work

if TYPE_CHECKING:
    Graph = nx.Graph[str]
else:
    Graph = nx.Graph


class _Attributes(dict[str, Any]):
    """A node's. Graph files take no tuples, so `pos` and `pawns` are made when asked for."""

    def __missing__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return (self["x"], self["y"]) if key == "pos" else tuple(self["colours"].split())

    def __contains__(self, key: object) -> bool:
        source = "x" if key == "pos" else "colours" if key == "pawns" else key
        return super().__contains__(key) or super().__contains__(source)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


class RiverGraph(Graph):
    """A graph whose nodes have a `pos` for `nx.draw`, and which `nx.write_graphml` can save."""

    node_attr_dict_factory = _Attributes


def walk_graph(position: Position) -> Graph:
    """Spaces, joined where they are adjacent. Nodes have `kind`, `pos` and `pawns`.

    >>> graph = rd.graphs.walk_graph(rd.load_puzzle("first-steps").position)
    >>> sorted(graph["A-west"])
    ['A-east', 'west']
    """
    graph = RiverGraph()
    for space in _checked(position).spaces:
        kind = "plank" if is_span(space) else "village"
        colours = " ".join(position.pawns_on(space))
        graph.add_node(space, kind=kind, colours=colours, **_upright(position.board.centre(space)))
    for space in position.spaces:
        graph.add_edges_from((space, step) for step in options.adjacent(position, space))
    return graph


def build_graph(position: Position) -> Graph:
    """Villages and islands, joined where a plank lies or, given the stones, could be laid.

    Nodes have `kind` (village, stone or island) and `pos`. Edges have `span`, `gap`, `needs` (the
    lowest plank number that reaches) and `laid`.

    >>> graph = rd.graphs.build_graph(rd.load_puzzle("first-bridge").position)
    >>> graph["west"]["A"]["needs"]
    2
    """
    board = _checked(position).board
    graph = RiverGraph()
    for name, point in board.points.items():
        kind = "stone" if name in position.supports else "island"
        graph.add_node(name, kind="village" if name in board.villages else kind, **_upright(point))
    possible = {*position.planks, *options.spans_to_build(position)}
    for span, (a, b, needs) in board.spans.items():
        if span in possible:
            laid = span in position.planks
            graph.add_edge(a, b, span=span, gap=board.gap(span), needs=needs, laid=laid)
    return graph


def walks(
    position: Position, colour: str, cards: Sequence[str] = ("move",)
) -> dict[str, list[str]]:
    """Each space that these cards can take a pawn to, with the stops of a shortest way there.

    The other pawns stay where they are, and a walk ends at the goal.

    >>> rd.graphs.walks(rd.load_puzzle("first-steps").position, "red")["A-east"]
    ['west', 'A-west', 'A-east']
    """
    start, goal = _start_and_goal(position, colour)
    ways, waiting = {start: [start]}, [start]
    for here in waiting:
        moved = position.with_pawn(colour, here)
        for card in cards if here != goal else ():
            for there in options.moves(moved, colour, card):
                if there not in ways:
                    ways[there] = [*ways[here], there]
                    waiting.append(there)
    return ways


def reachable(position: Position, colour: str) -> set[str]:
    """The spaces that a pawn could walk to if no other pawn were in its way.

    >>> sorted(rd.graphs.reachable(rd.load_puzzle("missing-plank").position, "red"))
    ['A-west', 'west']
    """
    alone = position._replace(pawns=FrozenDict({colour: position.pawns[colour]}))
    return set(walks(alone, colour))


def shortest_way(position: Position, colour: str) -> list[str] | None:
    """The spaces from a pawn to its goal, over the planks that are there now.

    Other pawns do not block the way. If there is no way, it returns None.

    >>> rd.graphs.shortest_way(rd.load_puzzle("first-steps").position, "red")
    ['west', 'A-west', 'A-east', 'east']
    """
    start, goal = _start_and_goal(position, colour)
    try:
        return list(nx.shortest_path(walk_graph(position), start, goal))
    except nx.NetworkXNoPath:
        return None


def weak_planks(position: Position, colour: str) -> list[str]:
    """The planks that a pawn cannot do without: losing any one cuts it off from its goal.

    >>> rd.graphs.weak_planks(rd.load_puzzle("first-steps").position, "red")
    ['A-west', 'A-east']
    """
    _seated(position, colour)
    graph = walk_graph(position)
    return [
        space
        for space in (shortest_way(position, colour) or [])[1:]
        if is_span(space)
        and not nx.has_path(
            nx.restricted_view(graph, [space], []), *_start_and_goal(position, colour)
        )
    ]


def connected_parts(position: Position) -> list[list[str]]:
    """The groups of spaces that are joined to each other, leaving out lone villages.

    >>> rd.graphs.connected_parts(rd.load_puzzle("missing-plank").position)
    [['A-west', 'west']]
    """
    parts = nx.connected_components(walk_graph(position))
    return [in_order(part) for part in parts if any(map(is_span, part))]


def cheapest_way(position: Position, colour: str) -> list[str] | None:
    """The spans from a pawn to its goal that need the fewest new stones and planks.

    The way can be built with the stones in the supply, and without removing anybody else's piece.
    It is one that the colour's reserve can bridge all at once, if there is one. If not, it is one
    that its planks can bridge by being removed and laid again. Other pawns may stand on it.

    If no way can be built, it returns None.

    >>> rd.graphs.cheapest_way(rd.load_puzzle("one-stone").position, "red")
    ['B-west', 'B-east']
    """
    _seated(position, colour)
    graph = nx.to_dict_of_dicts(build_graph(position))
    for use in (FromReserve, LaidAgain):
        if (
            way := WaySearch(position, colour, graph, use(position, colour)).buildable()
        ) is not None:
            return way
    return None


def way_ahead(position: Position, colour: str) -> list[str]:
    """The cheapest way or, if none can be built, one that is only short of pieces or of room.

    >>> rd.graphs.way_ahead(rd.load_puzzle("first-bridge").position, "red")
    ['A-west', 'A-east']
    """
    if (way := cheapest_way(position, colour)) is not None:
        return way
    stocked = position._replace(supply=len(position.board.islands))
    graph = nx.to_dict_of_dicts(build_graph(position))
    for use in (FromReserve, LongestEverywhere):
        if found := WaySearch(stocked, colour, graph, use(position, colour)).cheapest():
            return list(found.spans)
    return []


def work_left(position: Position, colour: str) -> float:
    """The fewest stones, planks and steps that a colour still needs. It is 0 at the goal.

    A plank costs 1 more if a removal must come first: something is in its way, or the reserve has
    none that reaches. A fall home costs 2. No card does more than 2, so half of it is a low guess
    at the slots that are left, unless a rival helps. With no way at all, it is `math.inf`.

    >>> rd.graphs.work_left(rd.load_puzzle("first-bridge").position, "red")
    6
    """
    return least_work(position, _seated(position, colour))


def _upright(point: tuple[float, float]) -> dict[str, float]:
    """On a board y grows downwards, and in a plot upwards."""
    return {"x": float(point[0]), "y": -float(point[1])}


def _checked(position: Position) -> Position:
    if not isinstance(position, Position):
        raise RiverError(Message("position.not_a_position", given=quoted(position)))
    return position


def _seated(position: Position, colour: str) -> str:
    if colour not in (seats := [*_checked(position).seats]):
        raise RiverError(Message("position.not_seated", colour=quoted(colour), colours=seats))
    return colour


def _start_and_goal(position: Position, colour: str) -> tuple[str, str]:
    colour = _seated(position, colour)
    return position.pawns[colour], position.seats[colour].goal
