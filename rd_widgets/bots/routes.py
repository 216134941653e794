"""The cheapest route across the river, counting the planks that a colour really has."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import ends, is_span, span_name, supports_of
from rd_widgets.rules.options import closed_spans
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
    stock, prices = _stock_and_prices(reserve)
    for _ in range(_SEARCHES):
        routes.append(route := _search(position, colour, prices))
        wanted = sorted([position.board.spans[span].needs for span in route.spans], reverse=True)
        scarce = [n for n, left in stock.items() if 0 < left < len(wanted) and wanted[left] >= n]
        if not scarce:
            break
        prices = {needs: price + (needs >= scarce[-1]) for needs, price in prices.items()}
    return min(routes)


@lru_cache(maxsize=128)
def _stock_and_prices(reserve: tuple[int, ...]) -> tuple[dict[int, int], dict[int, float]]:
    """By the plank that a span needs: how many in the reserve would do, and the price of one."""
    stock = {needs: sum(number >= needs for number in reserve) for needs in PLANK_NUMBERS}
    return stock, {needs: 0.5 / left if left else _REMOVAL for needs, left in stock.items()}


@lru_cache(maxsize=32)
def _exits(board: Board) -> dict[str, list[tuple[str, str, int, int]]]:
    """For each support: a neighbour, the span to it, the plank that it needs, and its bit."""
    exits: dict[str, list[tuple[str, str, int, int]]] = {name: [] for name in board.points}
    for bit, (span, (a, b, needs)) in enumerate(board.spans.items()):
        exits[a].append((b, span, needs, 1 << bit))
        exits[b].append((a, span, needs, 1 << bit))
    return exits


def _search(position: Position, colour: str, prices: dict[int, float]) -> Route:
    """Dijkstra's search. networkx's is slower, and marking a bot spends much of its time here.

    Of two places that cost the same, the one found first goes first. Seeded games depend on that.
    """
    board, _, supports, planks, pawns, _, supply, _ = position
    start, goal = pawns[colour], position.seats[colour].goal
    closed, exits = closed_spans(position), _exits(board)
    arriving = dict.fromkeys(board.islands, 1 if supply else 1 + _REMOVAL)
    arriving |= dict.fromkeys(supports, 0) | dict.fromkeys(board.villages, 1)
    walking = dict.fromkeys(planks, 1) | dict.fromkeys(pawns.values(), 1 + _PASSING)

    sources = supports_of(start)
    costs = dict.fromkeys(exits, inf) | dict.fromkeys(sources, 0)
    fringe = [(0.0, found, source) for found, source in enumerate(sources)]
    found, came_from = len(fringe), dict[str, str]()
    while fringe:
        so_far, _, here = heappop(fringe)
        if here == goal:
            return _route_along(position, colour, _way_to(goal, came_from))
        for there, span, needs, bit in exits[here] if so_far == costs[here] else ():
            if costs[there] <= so_far:
                continue
            if span in walking:
                step: float = walking[span] + arriving[there]
            else:
                step = 2 + prices[needs] + arriving[there] + (2 * _REMOVAL if closed & bit else 0)
            if (cost := so_far + step) < costs[there]:
                costs[there], came_from[there] = cost, here
                heappush(fringe, (cost, found := found + 1, there))
    return Route(_NO_ROUTE)


def _way_to(goal: str, came_from: dict[str, str]) -> list[str]:
    way = [goal]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return way[::-1]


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
            if len(held) >= position.rules.planks_per_stone and end in board.islands:
                needed = (*spaces, *position.pawns.values())
                found.append(min(held, key=lambda plank: plank in needed))
    return tuple(dict.fromkeys(found))


_crossings = lru_cache(maxsize=4096)(Board.crossings)
