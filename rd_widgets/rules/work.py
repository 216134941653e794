"""The work between a pawn and its goal: one for each stone, plank, removal and step."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations, pairwise
from math import ceil, inf
from typing import Any, NamedTuple

import networkx as nx

from rd_widgets.rules import geometry
from rd_widgets.rules.board import Board
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.names import ends, is_span, span_name
from rd_widgets.rules.options import closed_spans
from rd_widgets.rules.position import Position

_FALL = 2  # it takes a whole card, and a card does two at most
_NO_PAWNS = FrozenDict[str, str]()


class _WaysToGoal(NamedTuple):
    """From each support: the work, and the supports on the way, listed from the goal."""

    work: Mapping[str, float]
    supports: Mapping[str, list[str]]


def least_work(position: Position, colour: str) -> float:
    """The work from where a pawn stands or, if that is less, from its home after a fall."""
    ways = _ways(position._replace(pawns=_NO_PAWNS), colour)
    after_fall = _FALL + ways.work.get(position.seats[colour].home, inf)
    return min(_first_support(position, colour, ways)[0], after_fall)


def way_of_least_work(position: Position, colour: str) -> list[str]:
    """The spans from a pawn to its goal, with no fall. It is empty if there is no way."""
    ways = _ways(position._replace(pawns=_NO_PAWNS), colour)
    supports = ways.supports.get(_first_support(position, colour, ways)[1], [])
    return [span_name(a, b) for a, b in pairwise(reversed(supports))]


def _first_support(position: Position, colour: str, ways: _WaysToGoal) -> tuple[float, str]:
    if not is_span(at := position.pawns[colour]):
        return ways.work.get(at, inf), at
    villages = position.board.villages
    return min((ways.work.get(end, inf) + (end in villages), end) for end in ends(at))


@lru_cache(maxsize=4096)
def _ways(position: Position, colour: str) -> _WaysToGoal:
    """Searched from the goal and with no pawns, so that one search serves a whole walk."""
    board, seats, supports, planks, _, reserves, *_ = position
    closed, longest = closed_spans(position), max(reserves[colour], default=0)

    def work(nearer: str, _: str, edge: dict[str, Any]) -> int:
        arriving = nearer not in supports or nearer in board.villages  # a stone, or a step
        if edge["span"] in planks:
            return 1 + arriving
        needs_removal = edge["needs"] > longest or closed & edge["bit"] != 0
        return int(edge["building"] + needs_removal + arriving)

    found: Any = nx.single_source_dijkstra(_crossings(board), seats[colour].goal, weight=work)
    return _WaysToGoal(*found)


@lru_cache(maxsize=32)
def _crossings(board: Board) -> "nx.Graph[str]":
    """Each span and, on the open side, each stretch of water that new stones could bridge."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(board.points)
    longest = geometry.plank_length(geometry.PLANK_NUMBERS[-1])
    for a, b in combinations(board.points, 2) if board.is_open else ():
        planks = max(2, ceil(geometry.gap(board.points[a], board.points[b]) / longest))
        graph.add_edge(a, b, span="", needs=1, bit=0, building=3 * planks - 1)
    for bit, (span, (a, b, needs)) in enumerate(board.spans.items()):
        graph.add_edge(a, b, span=span, needs=needs, bit=1 << bit, building=2)
    return graph
