"""networkx views of a position: where pawns can walk, and where bridges can be built."""

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING

import networkx as nx

from rd_widgets.rules import options
from rd_widgets.rules.frozen import removed
from rd_widgets.rules.names import ends, in_order, is_span, span_name
from rd_widgets.rules.position import Position

if TYPE_CHECKING:
    Graph = nx.Graph[str]
else:
    Graph = nx.Graph

PlankNumbers = tuple[int, ...]

_STEP_COST = 0.01  # of two ways that need as many pieces, the one with fewer steps wins


def walk_graph(position: Position) -> Graph:
    """Spaces, joined where they are adjacent. Nodes have `kind`, `pos` and `pawns`."""
    graph = Graph()
    for space in position.spaces:
        kind = "plank" if is_span(space) else "village"
        graph.add_node(
            space, kind=kind, pos=position.board.centre(space), pawns=position.pawns_on(space)
        )
    for space in position.spaces:
        graph.add_edges_from((space, step) for step in options.adjacent(position, space))
    return graph


def build_graph(position: Position) -> Graph:
    """Villages and islands, joined where a plank lies or, given the stones, could be laid.

    Nodes have `kind` (village, stone or island) and `pos`. Edges have `span`, `gap`, `needs` (the
    lowest plank number that reaches) and `laid`.
    """
    board = position.board
    graph = Graph()
    for name, point in board.points.items():
        kind = "stone" if name in position.supports else "island"
        graph.add_node(name, kind="village" if name in board.villages else kind, pos=point)
    all_stones = position
    for island in board.islands.keys() - position.supports.keys():
        all_stones = all_stones.with_stone(island)
    possible = {*position.planks, *options.plank_spans(all_stones, 6)}
    for span, (a, b, needs) in board.spans.items():
        if span in possible:
            laid = span in position.planks
            graph.add_edge(a, b, span=span, gap=board.gap(span), needs=needs, laid=laid)
    return graph


def reachable(position: Position, colour: str) -> set[str]:
    """The spaces that a pawn could walk to if no other pawn were in its way."""
    return set(nx.node_connected_component(walk_graph(position), position.pawns[colour]))


def shortest_way(position: Position, colour: str) -> list[str] | None:
    """The spaces from a pawn to its goal over the laid planks, other pawns aside."""
    try:
        return list(nx.shortest_path(walk_graph(position), *_start_and_goal(position, colour)))
    except nx.NetworkXNoPath:
        return None


def weak_planks(position: Position, colour: str) -> list[str]:
    """The planks that a pawn cannot do without: losing any one cuts it off from its goal."""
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
    """The groups of spaces that are joined to each other, leaving out lone villages."""
    parts = nx.connected_components(walk_graph(position))
    return [in_order(part) for part in parts if any(map(is_span, part))]


def cheapest_way(position: Position, colour: str) -> list[str] | None:
    """The spans from a pawn to its goal that need the fewest new stones and planks.

    It is a way that the colour's reserve can bridge all at once, if there is one. If not, it is one
    that its planks can bridge by being removed and laid again.
    """
    start, goal = _start_and_goal(position, colour)
    if goal in ends(start):
        return []
    graph, reserve = build_graph(position), position.reserves[colour]
    owned = [plank.number for plank in position.planks.values() if plank.owner == colour]
    longest = (max([*reserve, *owned], default=0),)
    return _cheapest(position, colour, graph, reserve, removed) or _cheapest(
        position, colour, graph, longest, lambda planks, _: planks
    )


def _cheapest(
    position: Position,
    colour: str,
    graph: Graph,
    planks: PlankNumbers,
    after_laying: Callable[[PlankNumbers, int], PlankNumbers],
) -> list[str] | None:
    """A shortest path in which a node is a support together with the planks still in hand."""
    start, goal = _start_and_goal(position, colour)
    sources = [(end, planks) for end in (ends(start) if is_span(start) else (start,))]
    ways: nx.DiGraph[tuple[str, PlankNumbers]] = nx.DiGraph()
    ways.add_nodes_from([*sources, (goal, ())])
    waiting = list(sources)
    while waiting:
        here, left = node = waiting.pop()
        for there, span in graph[here].items():
            fitting = [number for number in left if number >= span["needs"]]
            if span["laid"] or fitting:
                rest = left if span["laid"] else after_laying(left, fitting[0])
                onward = there, () if there == goal else rest
                if onward not in ways:
                    waiting.append(onward)
                pieces = 0 if span["laid"] else 1 + (there not in position.supports)
                ways.add_edge(node, onward, weight=pieces + _STEP_COST)
    try:
        _, path = nx.multi_source_dijkstra(ways, sources, (goal, ()))
    except nx.NetworkXNoPath:
        return None
    return [span_name(a, b) for (a, _), (b, _) in pairwise(path)]


def _start_and_goal(position: Position, colour: str) -> tuple[str, str]:
    return position.pawns[colour], position.seats[colour].goal
