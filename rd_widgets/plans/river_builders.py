"""Rivers to order: a single line of islands with given gaps, or a seeded field of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import isqrt, sqrt
from random import Random
from string import ascii_uppercase
from typing import Any

import networkx as nx
from networkx.utils import UnionFind

from rd_widgets import graphs
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.reading import from_data
from rd_widgets.rules.board import Board
from rd_widgets.rules.geometry import Point, plank_length, shortest_plank
from rd_widgets.rules.names import span_name
from rd_widgets.rules.position import WOOD, Plank
from rd_widgets.rules.refusals import refuse_plank
from rd_widgets.text import say

_FIELD_COLUMNS, _FIELD_ROWS, _FIELD_SPACING, _FIELD_JITTER = 4, 4, 58, 3
_FIELD_ISLANDS = 11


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
    cells = list(product(range(1, _FIELD_COLUMNS + 1), range(_FIELD_ROWS)))
    while True:
        chosen = dict(
            zip(ascii_uppercase, sorted(random.sample(cells, _FIELD_ISLANDS)), strict=False)
        )
        banks = {"west": (0, 1), "east": (_FIELD_COLUMNS + 1, random.randrange(_FIELD_ROWS))}
        points = {name: _jittered(cell, random) for name, cell in (banks | chosen).items()}
        puzzle = river(say("attempt.many_islands"), points, "move", stones=list(chosen), supply=0)
        graph = graphs.build_graph(puzzle.position)
        if nx.is_connected(graph) and len(nx.cycle_basis(graph)) > 1:
            return puzzle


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
        islands = dict(zip(names[1:-1], points[1:-1], strict=True))
        if len(Board.of({"west": points[0], "east": points[-1]}, islands).spans) == len(gaps):
            break
    return dict(zip(names, points, strict=True))


def _jittered(cell: Point, random: Random) -> Point:
    """A cell of a honeycomb, in which an island has up to six neighbours."""
    column, row = cell
    spot = column + row % 2 / 2, row * sqrt(3) / 2
    x, y = (round(_FIELD_SPACING * (1 + at) + random.uniform(-1, 1) * _FIELD_JITTER) for at in spot)
    return x, y
