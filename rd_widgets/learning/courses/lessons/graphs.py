"""Lesson 7: breadth-first search, written out and then borrowed from networkx."""

from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import networkx as nx

from rd_widgets.common.text import quoted
from rd_widgets.common.text.messages import listed
from rd_widgets.graphs import Graph, build_graph
from rd_widgets.learning.courses.crossings import Challenge
from rd_widgets.learning.courses.functions import FunctionExercise, ValueExercise
from rd_widgets.learning.courses.predictions import Prediction, literal_options
from rd_widgets.learning.courses.searches import GOAL, START, GraphSearch
from rd_widgets.learning.plans.river_builders import field_river, maze_river, river

TITLE = "Graphs"

_SMALL = river(
    "A small graph",
    {"west": (20, 62), "A": (84, 24), "B": (88, 98), "C": (164, 104), "east": (172, 30)},
    "move", stones=["A", "B", "C"], supply=0,
)  # fmt: skip
_WIDE = field_river(Random(151))


def _edges_objection(edges: Any) -> str:
    graph = build_graph(_SMALL.position)
    is_list = isinstance(edges, list | tuple)
    if not is_list or not all(isinstance(p, list | tuple) and len(p) == 2 for p in edges):
        return 'my_edges must be a list of pairs, like [["west", "A"], ["A", "B"]].'
    written = {frozenset(map(str, pair)): pair for pair in edges}
    for a, b in written.values():
        if strange := [str(name) for name in (a, b) if name not in graph]:
            return f"There is no place {quoted(strange[0])}. The places are {listed(graph)}."
        if not graph.has_edge(a, b):
            return f"No dashed line joins {a} and {b}, so they are not an edge."
    for a, b in graph.edges:
        if frozenset((a, b)) not in written:
            count = graph.number_of_edges() - len(written)
            missing = "1 edge" if count == 1 else f"{count} edges"
            return f"The picture has {missing} more than your list. Look at the lines from {a}."
    return ""


def _planks_to(graph: Graph) -> dict[str, int]:
    return dict(nx.single_source_shortest_path_length(graph, START))


def _ring_objection(planks: int, graph: Graph, places: Any) -> str:
    """To a list that should hold each place that is just so many planks from the start."""
    if not isinstance(places, list) or not all(place in graph for place in places):
        return "Return a list of places."
    for place, distance in _planks_to(graph).items():
        if distance == planks and place not in places:
            return f"{place} is missing from your list."
        if distance != planks and place in places:
            return f"{place} is in your list, but its distance from {START} is {distance}."
        if places.count(place) > 1:
            return f"{place} is in your list more than once."
    return ""


def _note_neighbours(distance: dict[str, int], place: str, neighbours: list[str]) -> dict[str, int]:
    return distance | {each: distance[place] + 1 for each in neighbours if each not in distance}


def _order_objection(graph: Graph, order: Any) -> str:
    if not isinstance(order, list) or not all(place in graph for place in order):
        return "Return the list of the places that were visited."
    if missed := [place for place in graph if place not in order]:
        return f"The search never visited {listed(missed)}."
    if len(order) > len(graph):
        return "The search visited a place more than once."
    planks = _planks_to(graph)
    for early, late in pairwise(order):
        if planks[early] > planks[late]:
            distance = "1 plank" if planks[early] == 1 else f"{planks[early]} planks"
            return (
                f"It visited {early}, {distance} from {START}, before "
                f"{late}, which is only {planks[late]} away. Visit the nearest places first."
            )
    return ""


def _distances_objection(graph: Graph, found: Any) -> str:
    if not isinstance(found, dict):
        return "Return the dictionary of distances."
    for place, planks in _planks_to(graph).items():
        if place not in found:
            return f"The search never reached {place}."
        if found[place] != planks:
            return f"You have {quoted(found[place])} for {place}, but its distance is {planks}."
    return ""


def _route_objection(graph: Graph, route: Any) -> str:
    if not isinstance(route, list) or not route or not all(place in graph for place in route):
        return "Return a list of places."
    if (route[0], route[-1]) != (START, GOAL):
        return f"Your route goes from {route[0]} to {route[-1]}, not from {START} to {GOAL}."
    for a, b in pairwise(route):
        if not graph.has_edge(a, b):
            return f"Your route goes from {a} to {b}, but no plank could join them."
    planks, fewest = len(route) - 1, _planks_to(graph)[GOAL]
    return f"Your route takes {planks} planks, and {fewest} are enough." if planks > fewest else ""


EXERCISES = [
    Prediction(
        "fewest_planks",
        "How many planks?",
        puzzle=_WIDE,
        question="Each dashed line could take a plank. What is the fewest planks that join west "
        "to east?",
        options=literal_options("4", "5", "6", "7", "8"),
        read=lambda _: str(_planks_to(build_graph(_WIDE.position))[GOAL]),
        why="To be sure of that, you would have to rule out every other way. This lesson's "
        "search does so, and visits each island only once.",
    ),
    ValueExercise(
        "my_edges",
        "Build the graph",
        puzzle=_SMALL,
        objection=_edges_objection,
        praise="Your list has every edge of this river, and no others.",
    ),
    GraphSearch(
        "one_away",
        "The neighbours",
        is_support=True,
        objection=partial(_ring_objection, 1),
        praise="Those are all the places that are one plank away.",
    ),
    GraphSearch(
        "two_away",
        "Neighbours of neighbours",
        objection=partial(_ring_objection, 2),
        praise="Those are all the places that are two planks away.",
    ),
    Prediction(
        "pop_order",
        "Who is next?",
        code='to_do = ["A", "B"]\nto_do.append("C")\nwhile len(to_do) > 0:\n'
        "    print(to_do.pop(0))",
        question="What does this print, in order?",
        options=literal_options("A B C", "C B A", "C A B", "A A A"),
        why="append adds C at the end, and pop(0) takes items from the front. The list gets "
        "shorter each time, so the loop ends when it is empty.",
    ),
    GraphSearch(
        "ripple",
        "Nearest first",
        objection=_order_objection,
        praise="Your search visits the nearest places first: it is breadth-first.",
    ),
    FunctionExercise(
        "note_neighbours",
        "One step of the search",
        is_support=True,
        model=_note_neighbours,
        cases=(
            ({"west": 0}, "west", ["A", "B"]),
            ({"west": 0, "A": 1}, "A", ["C"]),
            ({"west": 0, "A": 1}, "A", ["west", "C"]),
            ({"A": 1, "B": 1, "C": 2}, "C", ["A", "D"]),
        ),
        make_case=lambda random: (
            {"A": random.randint(1, 5), "B": random.randint(1, 5)},
            "A",
            random.sample("BCDE", 3),
        ),
    ),
    GraphSearch(
        "distances",
        "Write breadth-first search",
        objection=_distances_objection,
        praise="Every distance agrees with networkx.",
    ),
    Challenge(
        "pathfinder",
        "Where greedy fails",
        make_river=lambda seed: maze_river(Random(seed)),
        once=False,
    ),
    GraphSearch(
        "find_route",
        "The route itself",
        is_stretch=True,
        places=(START, GOAL),
        objection=_route_objection,
        praise="Each of your routes is as short as the one that networkx finds.",
    ),
]
