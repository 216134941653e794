"""The cheapest route across the river, counting the planks that a colour really has."""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx

from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import ends, is_span, span_name
from rd_widgets.rules.options import PLANKS_PER_STONE, closed_spans
from rd_widgets.rules.position import Position

# Costs are in the work of one step, one new stone or one new plank.
_REMOVAL = 3
_PASSING = 1  # a pawn in the way
_NO_ROUTE = 50
_SEARCHES = 4


class Route(NamedTuple):
    """A way from a pawn to its goal, and what it still lacks, each in the order of walking."""

    cost: float
    spaces: tuple[str, ...] = ()
    stones: tuple[str, ...] = ()
    spans: tuple[str, ...] = ()
    obstacles: tuple[str, ...] = ()  # planks that must go before those spans can be laid
    shortfall: int = 0  # how many of the spans the reserve has no plank for


@lru_cache(maxsize=4096)
def cheapest_route(position: Position, colour: str) -> Route:
    """The route with the least work found for a pawn on an islands board.

    A shortest-path search cannot count planks. So while its answer needs more of the long ones
    than the reserve has, their price goes up and it searches again.
    """
    reserve, routes = position.reserves[colour], []
    stock = {needs: sum(number >= needs for number in reserve) for needs in PLANK_NUMBERS}
    prices = {needs: 0.5 / left if left else _REMOVAL for needs, left in stock.items()}
    for _ in range(_SEARCHES):
        routes.append(route := _search(position, colour, prices))
        wanted = [position.board.spans[span].needs for span in route.spans]
        scarce = [n for n, left in stock.items() if 0 < left < sum(each >= n for each in wanted)]
        if not scarce:
            break
        prices = {needs: price + (needs >= scarce[-1]) for needs, price in prices.items()}
    return min(routes)


@lru_cache(maxsize=32)
def _span_graph(board: Board) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(board.points)
    for bit, (span, (a, b, needs)) in enumerate(board.spans.items()):
        graph.add_edge(a, b, facts=(span, needs, 1 << bit))
    return graph


def _search(position: Position, colour: str, prices: dict[int, float]) -> Route:
    board, _, supports, planks, pawns, _, supply = position
    start, goal = pawns[colour], position.seats[colour].goal
    closed = closed_spans(position)
    arriving = dict.fromkeys(board.islands, 1 if supply else 1 + _REMOVAL)
    arriving |= dict.fromkeys(supports, 0) | dict.fromkeys(board.villages, 1)
    walking = dict.fromkeys(planks, 1) | dict.fromkeys(pawns.values(), 1 + _PASSING)

    def weight(_: str, to: str, edge: dict[str, Any]) -> float:
        span, needs, bit = edge["facts"]
        if span in walking:
            return walking[span] + arriving[to]
        return 2 + prices[needs] + arriving[to] + (2 * _REMOVAL if closed & bit else 0)

    sources = ends(start) if is_span(start) else (start,)
    try:
        _, way = nx.multi_source_dijkstra(_span_graph(board), sources, goal, weight=weight)
    except nx.NetworkXNoPath:
        return Route(_NO_ROUTE)
    return _route_along(position, colour, list(way))


def _route_along(position: Position, colour: str, way: list[str]) -> Route:
    board, planks = position.board, position.planks
    spaces = [way[0]] if way[0] in board.villages and way[0] != position.pawns[colour] else []
    for a, b in pairwise(way):
        spaces += [span_name(a, b), b] if b in board.villages else [span_name(a, b)]
    stones = tuple(name for name in way if name not in position.supports)
    spans = tuple(space for space in spaces if is_span(space) and space not in planks)
    obstacles = _obstacles(position, spaces, spans)
    reserve = list(position.reserves[colour])
    for span in spans:
        if fitting := [number for number in reserve if number >= board.spans[span].needs]:
            reserve.remove(fitting[0])
    shortfall = len(spans) - len(position.reserves[colour]) + len(reserve)
    passed = sum(space in position.pawns.values() for space in spaces[:-1])
    cost = len(spaces) + len(stones) + len(spans) + _PASSING * passed
    cost += _REMOVAL * (len(obstacles) + shortfall)
    return Route(cost, tuple(spaces), stones, spans, obstacles, shortfall)


def _obstacles(position: Position, spaces: list[str], spans: tuple[str, ...]) -> tuple[str, ...]:
    board, found = position.board, []
    for span in spans:
        found += [plank for plank in _crossings(board, span) if plank in position.planks]
        for end in ends(span):
            held = position.supports.get(end, ())
            if len(held) >= PLANKS_PER_STONE and end in board.islands:
                needed = (*spaces, *position.pawns.values())
                found.append(min(held, key=lambda plank: plank in needed))
    return tuple(dict.fromkeys(found))


_crossings = lru_cache(maxsize=4096)(Board.crossings)
