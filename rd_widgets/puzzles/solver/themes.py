"""Sketching a puzzle at random for a theme. Nothing here is proven: `generating` does that."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

import networkx as nx

from rd_widgets.rules import geometry
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import FULL_HAND, SLOTS
from rd_widgets.rules.geometry import PLANK_NUMBERS, Point
from rd_widgets.rules.names import ends, in_order, span_name

_LABEL_SPACING = 38  # between supports, so that their labels can be read
_MARGIN = 20
_STEPS_A_ROUND = 3
_BUILDING_HAND = ("stone", "stone2", "plank", "plank2", "move", "move2")


class PuzzleSketch:
    """A winding route from west to east, partly built, with a few islands beside it."""

    def __init__(self, rng: Random, rounds: int, extra_spans: int) -> None:
        self.rng, self.rounds = rng, rounds
        length = max(2, _STEPS_A_ROUND * rounds - rng.randint(2, 3) + extra_spans)
        self.board, supports = _draw_board(rng, length)
        self.route = [span_name(a, b) for a, b in pairwise(supports)]
        self.gaps = rng.sample(self.route, min(length, rng.randint(rounds, rounds + 2), 5))
        self.planks = {span: self.wood(span) for span in self.route if span not in self.gaps}
        self.stones = {island for island in supports[1:-1] if rng.random() < 0.25}
        self.reserve = list(PLANK_NUMBERS)
        self.hand: tuple[str, ...] = _BUILDING_HAND
        self.at = "west"
        self.supply: int | None = None
        self.rivals: list[dict[str, Any]] = []

    def wood(self, span: str) -> str:
        """The owner and number of a plank of nobody's that fits a span."""
        return f"wood {self.board.spans[span].needs}"

    def fill(self, gap: str) -> None:
        """Bridge a gap in the route with wood."""
        self.gaps.remove(gap)
        self.planks[gap] = self.wood(gap)

    def detour(self, span: str) -> float:
        """The fewest planks from west to east that keep off a span."""
        graph = nx.Graph(ends(other) for other in self.board.spans if other != span)
        graph.add_node("west")
        return nx.single_source_shortest_path_length(graph, "west").get("east", math.inf)

    def side_spans(self) -> list[str]:
        """The spans that are not on the route."""
        return [span for span in self.board.spans if span not in self.route]

    def all_stones(self) -> set[str]:
        """Those that lie bare, and those under the planks."""
        return self.stones.union(*map(ends, self.planks)) - {"west", "east"}

    def add_rival(self, at: str, script: list[str], colour: str = "blue") -> None:
        """Seat a rival, who crosses the other way."""
        seat = {"colour": colour, "home": "east", "goal": "west"}
        self.rivals.append(seat | {"at": at, "planks": [], "script": script})

    def to_data(self) -> dict[str, Any]:
        """The keys of a puzzle file, but for its words."""
        you = {"colour": "red", "home": "west", "goal": "east", "at": self.at}
        return {
            "rounds": self.rounds,
            "villages": {name: list(point) for name, point in self.board.villages.items()},
            "islands": {name: list(point) for name, point in self.board.islands.items()},
            "stones": in_order(self.all_stones()),
            **({} if self.supply is None else {"supply": self.supply}),
            "planks": [f"{plank} {span}" for span, plank in self.planks.items()],
            "you": you | {"planks": self.reserve, "hand": list(self.hand)},
            "rivals": self.rivals,
        }


def limit_reserve(sketch: PuzzleSketch) -> None:
    """Leave one plank for each gap, and as short as can be."""
    sketch.reserve = []
    for needs in sorted(sketch.board.spans[span].needs for span in sketch.gaps):
        fitting = [n for n in PLANK_NUMBERS if n >= needs and n not in sketch.reserve]
        sketch.reserve += fitting[:1]


def _start_on_lone_plank(sketch: PuzzleSketch) -> None:
    """Start on a plank of its own, just out of reach of everything else."""
    limit_reserve(sketch)
    sketch.hand = (*_BUILDING_HAND, "jump")
    board, reach = sketch.board, geometry.plank_length(max(sketch.reserve))
    width = sketch.rng.randint(_LABEL_SPACING, 60)
    left = sketch.rng.randint(_MARGIN, max(_MARGIN, board.villages["east"][0] - width))
    y = min(y for _, y in board.points.values())
    while any(
        geometry.is_near(p, (left, y), (left + width, y), reach + 1) for p in board.points.values()
    ):
        y += 5
    a, b = (ascii_uppercase[len(board.islands) + n] for n in range(2))
    sketch.board = board.with_islands({**board.islands, a: (left, y), b: (left + width, y)})
    sketch.at = span_name(a, b)
    sketch.planks[sketch.at] = sketch.wood(sketch.at)


def _withhold_plank(sketch: PuzzleSketch) -> None:
    """Take a plank away, or leave it lying somewhere useless."""
    limit_reserve(sketch)
    sketch.hand = (*_BUILDING_HAND, "remove")
    number = sketch.reserve.pop(sketch.rng.randrange(len(sketch.reserve)))
    spans = [span for span in sketch.side_spans() if sketch.board.spans[span].needs <= number]
    if spans and (sketch.rounds == 1 or sketch.rng.random() < 0.4):
        sketch.planks[sketch.rng.choice(spans)] = f"red {number}"


def _add_blocking_rival(sketch: PuzzleSketch) -> None:
    """Stand a rival on the route, where it is hardest to go round."""
    span = max(sketch.gaps, key=sketch.detour)
    sketch.fill(span)
    limit_reserve(sketch)
    sketch.hand = tuple(card for card in FULL_HAND if card not in ("dragon", "remove"))
    sketch.add_rival(span, [])


def _add_removing_rival(sketch: PuzzleSketch) -> None:
    """Let a rival take a plank off the route."""
    span = max(sketch.gaps, key=sketch.route.index)
    sketch.fill(span)
    limit_reserve(sketch)
    sketch.hand = (*_BUILDING_HAND, "dragon")
    sketch.add_rival("east", ["wait; " * sketch.rng.randrange(SLOTS - 1) + f"remove {span}"])


class Theme(NamedTuple):
    """How to turn a sketch into a puzzle about one idea, and the deed it cannot be done without."""

    concept: str
    adapt: Callable[[PuzzleSketch], None] | None
    deed: str | None
    extra_spans: int = 0


THEMES = {  # theme.toml has each one's title, brief and hint
    "building": Theme("sequence", None, None),
    "planks": Theme("measuring", limit_reserve, None),
    "falls": Theme("fall", _start_on_lone_plank, "splash"),
    "removing": Theme("remove", _withhold_plank, "take"),
    "rivals": Theme(
        "jump", _add_blocking_rival, "jump", extra_spans=1
    ),  # the jump is two more steps
    "dragons": Theme("dragon", _add_removing_rival, "cancel"),
    "mixed": Theme("planning", None, None),
}


def _draw_board(rng: Random, length: int) -> tuple[Board, list[str]]:
    """A board, and the supports along a route of so many spans."""
    while True:
        route = _draw_route(rng, length)
        points = route + _draw_side_islands(rng, route)
        left, top = min(x for x, _ in points), min(y for _, y in points)
        moved = {(x, y): (x - left + _MARGIN, y - top + _MARGIN) for x, y in points}
        names = {route[0]: "west", route[-1]: "east"}
        names |= zip(sorted(set(points) - set(names)), ascii_uppercase, strict=False)
        islands = {name: moved[point] for point, name in names.items()}
        board = Board.of({name: islands.pop(name) for name in ("west", "east")}, islands)
        supports = [names[point] for point in route]
        is_wide = max(x for x, _ in points) - left > max(y for _, y in points) - top
        if is_wide and all(span_name(a, b) in board.spans for a, b in pairwise(supports)):
            return board, supports


def _draw_route(rng: Random, length: int) -> list[Point]:
    route = [(0, 0)]
    while len(route) <= length:
        towards_middle = -route[-1][1] / 150
        route.append(_step(rng, route[-1], towards_middle + rng.uniform(-0.9, 0.9)))
    return route


def _draw_side_islands(rng: Random, route: list[Point]) -> list[Point]:
    islands: list[Point] = []
    for _ in range(3 * len(route)):
        x, y = _step(rng, rng.choice(route), rng.uniform(0, math.tau))
        if route[0][0] < x < route[-1][0] and not any(
            geometry.is_near((x, y), a, b, _LABEL_SPACING)
            for a, b in [*pairwise(route), *zip(islands, islands, strict=True)]
        ):
            islands.append((x, y))
    return islands[: rng.randint(2, 4)]


def _step(rng: Random, start: Point, angle: float) -> Point:
    distance = rng.randint(_LABEL_SPACING + 1, geometry.plank_length(PLANK_NUMBERS[-1]) - 2)
    return start[0] + round(distance * math.cos(angle)), start[1] + round(
        distance * math.sin(angle)
    )
