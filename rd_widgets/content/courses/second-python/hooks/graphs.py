"""Lesson 7: breadth-first search, written out and then borrowed from networkx."""

from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import networkx as nx

from rd_widgets.common.text import quoted
from rd_widgets.common.text.messages import listed
from rd_widgets.graphs import Graph, build_graph
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.search import GOAL, START
from rd_widgets.learning.plans.river_builders import maze_river
from rd_widgets.puzzles.model import Puzzle


def edges_objection(edges: Any, puzzle: Puzzle) -> str:
    graph = build_graph(puzzle.position)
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


def order_objection(graph: Graph, order: Any) -> str:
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


def distances_objection(graph: Graph, found: Any) -> str:
    if not isinstance(found, dict):
        return "Return the dictionary of distances."
    for place, planks in _planks_to(graph).items():
        if place not in found:
            return f"The search never reached {place}."
        if found[place] != planks:
            return f"You have {quoted(found[place])} for {place}, but its distance is {planks}."
    return ""


def route_objection(graph: Graph, route: Any) -> str:
    if not isinstance(route, list) or not route or not all(place in graph for place in route):
        return "Return a list of places."
    if (route[0], route[-1]) != (START, GOAL):
        return f"Your route goes from {route[0]} to {route[-1]}, not from {START} to {GOAL}."
    for a, b in pairwise(route):
        if not graph.has_edge(a, b):
            return f"Your route goes from {a} to {b}, but no plank could join them."
    planks, fewest = len(route) - 1, _planks_to(graph)[GOAL]
    return f"Your route takes {planks} planks, and {fewest} are enough." if planks > fewest else ""


one_away_objection = partial(_ring_objection, 1)
two_away_objection = partial(_ring_objection, 2)


def fewest_planks(prediction: Prediction) -> str:
    return str(_planks_to(build_graph(prediction.river().position))[GOAL])


def neighbours_case(random: Random) -> tuple[dict[str, int], str, list[str]]:
    return {"A": random.randint(1, 5), "B": random.randint(1, 5)}, "A", random.sample("BCDE", 3)


def maze(seed: int) -> Puzzle:
    return maze_river(Random(seed))
