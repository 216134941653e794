"""Rivers to order: a single line of islands with given gaps, or a seeded field of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from math import ceil, isqrt, sqrt
from random import Random
from string import ascii_uppercase
from typing import Any

import networkx as nx
from networkx.utils import UnionFind

from rd_widgets import graphs
from rd_widgets.common.text import say
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.reading import from_data
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import Point, plank_length, shortest_plank
from rd_widgets.rules.names import span_name
from rd_widgets.rules.position import WOOD, Plank
from rd_widgets.rules.refusals import refuse_plank
from rd_widgets.rules.switches import USUAL_RULES

_FIELD_COLUMNS, _FIELD_ROWS, _FIELD_SPACING, _FIELD_JITTER = 4, 4, 58, 3
_FIELD_ISLANDS, _BLOCKED_ISLANDS = 11, 13


@dataclass(frozen=True)
class SeededRivers:
    """A river for every seed. Pupils see `count` of them, from the `first_seed` up."""

    make: Callable[[int], Puzzle]
    count: int
    first_seed: int = 0
    _made: dict[int, Puzzle] = field(default_factory=dict, init=False, repr=False, compare=False)

    def seen_and(self, seeds: Sequence[int]) -> Iterator[Puzzle]:
        """None is made until it is needed, and none is made twice."""
        for seed in (*range(self.first_seed, self.first_seed + self.count), *seeds):
            if seed not in self._made:
                self._made[seed] = self.make(seed)
            yield self._made[seed]


def line_spans(count: int) -> list[str]:
    """The spans of a line of islands with so many gaps, from west to east."""
    return [span_name(a, b) for a, b in pairwise(_line_names(count))]


def gap_for(number: int, random: Random) -> int:
    """A gap for which this plank is the shortest that reaches."""
    return plank_length(number) - random.randint(0, 8)


def river(
    title: str,
    points: dict[str, Point],
    hand: str,
    *,
    reserve: Iterable[int] = (),
    at: str = "west",
    **keys: Any,
) -> Puzzle:
    """Red must get from west to east. Names in capitals are islands; `keys` are a file's."""
    places = {name: list(point) for name, point in points.items()}
    you = {"colour": "red", "home": "west", "goal": "east", "at": at}
    return from_data(
        {
            "format": 1,
            "title": title,
            "rounds": 1,
            "villages": {name: point for name, point in places.items() if name.islower()},
            "islands": {name: point for name, point in places.items() if name.isupper()},
            "you": you | {"planks": list(reserve), "hand": hand.split()},
        }
        | keys
    )


def line_river(
    title: str, gaps: Sequence[int], hand: str, *, wood: Iterable[int] = (), **keys: Any
) -> Puzzle:
    """One way across, with exactly these gaps. `wood` lies on the gaps with these indexes.

    Every island has a stone, and the supply is empty, unless `stones` says otherwise.
    """
    spans = line_spans(len(gaps))
    laid = [f"{WOOD} {shortest_plank(gaps[index])} {spans[index]}" for index in wood]
    keys["planks"] = [*laid, *keys.get("planks", ())]
    if "stones" not in keys:
        keys |= {"stones": _line_names(len(gaps))[1:-1], "supply": 0}
    return river(title, _line_points(gaps), hand, **keys)


def blue(at: str, *script: str) -> list[dict[str, Any]]:
    """The `rivals` of a river on which Blue comes the other way."""
    seat = {"colour": "blue", "home": "east", "goal": "west", "at": at}
    return [seat | {"planks": [], "script": list(script)}]


def field_river(random: Random) -> Puzzle:
    """Stones scattered over a wide river, with many ways across and no planks yet."""
    while True:
        points = _field_points(random, _FIELD_ISLANDS)
        graph = _within_reach(points)
        if nx.is_connected(graph) and graph.number_of_edges() > len(graph):  # two loops or more
            stones = [name for name in points if name.isupper()]
            return river(say("attempt.many_islands"), points, "move", stones=stones, supply=0)


def maze_river(random: Random) -> Puzzle:
    """A field whose planks make no loops, with just enough rounds to walk the one way through."""
    while True:
        puzzle = field_river(random)
        position, spans = puzzle.position, puzzle.position.board.spans
        joined: UnionFind[str] = UnionFind()
        for span in random.sample(list(spans), len(spans)):
            a, b, needs = spans[span]
            if joined[a] != joined[b] and not refuse_plank(position, needs, span):
                position = position.with_plank(span, Plank(WOOD, needs))
                joined.union(a, b)
        if way := graphs.shortest_way(position, puzzle.you):
            return replace(
                puzzle, title=say("attempt.maze"), position=position, rounds=len(way) - 1
            )


def blocked_river(random: Random) -> Puzzle:
    """A field of planks with loops. Blue stands on the shortest way, and a longer one is free.

    There are just enough rounds for the shortest free way, at three steps a round.
    """
    while True:
        points = _field_points(random, _BLOCKED_ISLANDS)
        spans = list(_board_of(points).spans.items())
        bridges = graphs.Graph()
        bridges.add_nodes_from(points)
        for span, (a, b, needs) in random.sample(spans, len(spans)):
            # Spans join only neighbours in the honeycomb, so they never cross.
            if max(len(bridges[a]), len(bridges[b])) < USUAL_RULES.planks_per_stone:
                bridges.add_edge(a, b, plank=f"{WOOD} {needs} {span}")
        if detour := _longest_detour(bridges):
            planks, blocked = detour
            return river(
                say("attempt.maze"), points, "move move2", rounds=ceil((planks + 1) / 3),
                stones=[name for name in points if name.isupper()], supply=0,
                planks=[edge["plank"] for *_, edge in bridges.edges(data=True)],
                rivals=blue(blocked),
            )  # fmt: skip


def _longest_detour(bridges: graphs.Graph) -> tuple[int, str] | None:
    """The most planks that Red can be made to cross by blocking one, and the span to block."""
    if not nx.has_path(bridges, "west", "east"):
        return None
    way = nx.shortest_path(bridges, "west", "east")
    detours = []
    for a, b in pairwise(way):
        edge = bridges.edges[a, b]
        bridges.remove_edge(a, b)
        planks = nx.single_source_shortest_path_length(bridges, "west").get("east", 0)
        bridges.add_edge(a, b, **edge)
        if planks >= len(way):
            detours.append((planks, span_name(a, b)))
    return max(detours, default=None)


def _field_points(random: Random, islands: int) -> dict[str, Point]:
    cells = list(product(range(1, _FIELD_COLUMNS + 1), range(_FIELD_ROWS)))
    chosen = dict(zip(ascii_uppercase, sorted(random.sample(cells, islands)), strict=False))
    banks = {"west": (0, 1), "east": (_FIELD_COLUMNS + 1, random.randrange(_FIELD_ROWS))}
    return {name: _jittered(cell, random) for name, cell in (banks | chosen).items()}


def _board_of(points: dict[str, Point]) -> Board:
    villages = {name: point for name, point in points.items() if name.islower()}
    return Board.of(villages, {name: points[name] for name in points.keys() - villages.keys()})


def _within_reach(points: dict[str, Point]) -> graphs.Graph:
    """The places, joined where a plank could lie. This is much quicker than making the river."""
    graph = graphs.Graph((a, b) for a, b, _ in _board_of(points).spans.values())
    graph.add_nodes_from(points)
    return graph


def _line_names(count: int) -> list[str]:
    return ["west", *ascii_uppercase[: count - 1], "east"]


def _line_points(gaps: Sequence[int]) -> dict[str, Point]:
    """A zigzag, flattened until no plank could skip an island."""
    names = _line_names(len(gaps))
    for rise in (20, 14, 8, 0):
        x, points = 20, [(20, 50)]
        for index, gap in enumerate(gaps):
            x += isqrt(gap**2 - rise**2)
            points.append((x, 50 if index % 2 else 50 - rise))
        if len(_board_of(dict(zip(names, points, strict=True))).spans) == len(gaps):
            break
    return dict(zip(names, points, strict=True))


def _jittered(cell: Point, random: Random) -> Point:
    """A cell of a honeycomb, in which an island has up to six neighbours."""
    column, row = cell
    spot = column + row % 2 / 2, row * sqrt(3) / 2
    x, y = (round(_FIELD_SPACING * (1 + at) + random.uniform(-1, 1) * _FIELD_JITTER) for at in spot)
    return x, y
