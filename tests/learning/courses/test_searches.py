"""Whose search it is, and the final project."""

from itertools import permutations, product
from textwrap import indent

import networkx as nx
import pytest

from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.plans.view import PuzzleView
from rd_widgets.teaching.marking.typed_answers import UNSEEN_SEEDS
from tests.learning.courses.answers import TEACHER_LESSONS, code_of
from tests.pupil_code import written

COURSE = default_course()

DISTANCES, EXPLORER = COURSE.exercise("distances"), COURSE.exercise("explorer")
MODEL_EXPLORER = next(cell for cell in code_of(TEACHER_LESSONS[-1]) if "while goal" in cell)
SEARCH = """
distance = {start: 0}
to_do = [start]
while to_do:
    place = to_do.pop(0)
    for other in NEIGHBOURS:
        if other not in distance:
            distance[other] = distance[place] + 1
            to_do.append(other)
return distance
"""


def search(body):
    return written(f"import networkx as nx\ndef plan(graph, start):\n{indent(body, '    ')}")


@pytest.mark.parametrize(
    ("before", "neighbours"),
    [
        ("", "graph.neighbors(place)"),
        ("", "graph[place]"),
        ("", "graph.adj[place]"),
        ("", "graph.adj.get(place, {})"),
        ("", "[b for a, b in graph.edges(place)]"),
        ("", "[b for a, b in nx.edges(graph, [place])]"),
        ("", "nx.neighbors(graph, place)"),
        ("", "nx.all_neighbors(graph, place)"),
        ("", "nx.node_boundary(graph, [place])"),
        ("", "[each for each in graph if graph.has_edge(place, each)]"),
        ("", "[b if a == place else a for a, b in graph.edges if place in (a, b)]"),
        ("table = dict(graph.adjacency())", "table[place]"),
        ("table = dict(graph.adj)", "table[place]"),
        ("table = nx.to_dict_of_lists(graph)", "table[place]"),
        ("table = nx.to_dict_of_dicts(graph)", "table[place]"),
        ("graph = graph.copy()", "graph.neighbors(place)"),
        ("graph = nx.Graph(graph)", "graph.neighbors(place)"),
        ("print(nx.shortest_path_length(graph, start))", "graph.adj[place]"),
    ],
)
def test_every_honest_way_to_ask_for_neighbours_passes_and_is_shown(before, neighbours):
    verdict = DISTANCES.mark(search(before + SEARCH.replace("NEIGHBOURS", neighbours)))
    assert verdict.passed, verdict.message
    assert all(each.visits == tuple(each.call.value) for each in verdict.searches)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("distances", "return nx.shortest_path_length(graph, start)"),
        ("distances", "return nx.shortest_path_length(nx.Graph(graph), start)"),
        ("distances", "nx.to_dict_of_lists(graph)\nreturn nx.shortest_path_length(graph, start)"),
        ("distances", "graph.neighbors(start)\nreturn nx.shortest_path_length(graph, start)"),
        ("distances", "return nx.single_source_dijkstra_path_length(graph, start)"),
        ("ripple", "return list(nx.bfs_tree(graph, start))"),
        ("ripple", "return sum(nx.bfs_layers(graph, start), [])"),
        ("two_away", "return list(nx.descendants_at_distance(graph, start, 2))"),
    ],
)
def test_just_calling_a_search_of_networkx_is_refused(name, body):
    assert COURSE.exercise(name).mark(search(body)).error.mistake is Mistake.NO_SEARCH


def explorer(*changes):
    source = "import networkx as nx\n" + MODEL_EXPLORER.partition("assert")[0]
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    return written(source, "explorer")


@pytest.mark.parametrize("seed", [*range(EXPLORER.river_count), *UNSEEN_SEEDS])
def test_blue_blocks_every_shortest_way_and_time_allows_only_the_shortest_free_one(seed):
    river = EXPLORER.seeded_rivers.make(seed)
    view = PuzzleView(river)
    ways = nx.all_shortest_paths(view.walk_graph, "west", "east")
    assert all(view.rivals[0] in way for way in ways)
    free = nx.restricted_view(view.walk_graph, view.rivals, [])
    assert 0 <= 3 * river.rounds - nx.shortest_path_length(free, "west", "east") < 3


def test_no_constant_lists_pass_the_project_even_one_for_each_round():
    """Whatever the first round is, some river refuses it or has no time left after it."""
    rivers = [EXPLORER.river(number) for number in range(1, EXPLORER.river_count + 1)]
    good_starts = []
    for river in rivers:
        view = PuzzleView(river)
        free = nx.restricted_view(view.walk_graph, view.rivals, [])
        to_go = nx.shortest_path_length(free, "east")
        spaces = [None, *nx.single_source_shortest_path_length(free, "west", 3)]
        starts = set()
        for names in permutations(["move", "move2"]):
            for choices in product(spaces, repeat=2):
                cards = "; ".join(f"{n} {c or ''}" for n, c in zip(names, choices, strict=True))
                result = river.run(cards)
                is_in_time = to_go[result.position.pawns["red"]] <= 3 * (river.rounds - 1)
                if result.outcome != "illegal" and is_in_time:
                    starts.add(cards)
        assert starts
        good_starts.append(starts)
    assert not set.intersection(*good_starts)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ((" and neighbour not in blocked", ""), "River 1."),
        (("pop(0)", "pop()"), "River"),
        (("move2(route[3])", "move2(route[2])"), "River"),
        (("route = free_route(", "view.ahead; route = free_route("), "view.ahead does a search"),
        (
            (
                "free_route(view.walk_graph, view.at, view.goal, view.rivals)",
                "nx.shortest_path(nx.restricted_view(view.walk_graph, view.rivals, []), "
                "view.at, view.goal)",
            ),
            "uses a search from networkx",
        ),
    ],
)
def test_the_project_needs_a_right_search_of_the_pupils_own(change, words):
    verdict = EXPLORER.mark(explorer(change))
    assert not verdict.passed
    assert words in verdict.message


def test_the_project_may_be_planned_all_at_once():
    whole = written(
        MODEL_EXPLORER.partition("def explorer")[0]
        + "def plan(view):\n"
        + "    way = free_route(view.walk_graph, view.at, view.goal, view.rivals)\n"
        + "    way += [view.goal] * 2\n"
        + "    return [[move(a), move2(b)] for a, b in zip(way[1::3], way[3::3])]"
    )
    assert EXPLORER.mark(whole, UNSEEN_SEEDS).passed
