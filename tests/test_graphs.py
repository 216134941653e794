import networkx as nx
import pytest

from rd_widgets import graphs
from rd_widgets.rules.standard import DELTA, starting_position
from tests.rules.tables import BRIDGE, table, with_reserve

sides = pytest.mark.parametrize("side", ["islands", "open"])


@sides
def test_the_walk_graph_joins_adjacent_spaces(side):
    graph = graphs.walk_graph(table(side, "A-west D-west A-B", blue="A-B"))
    assert isinstance(graph, nx.Graph)
    assert sorted(map(sorted, graph.edges)) == [
        ["A-B", "A-west"],
        ["A-west", "west"],
        ["D-west", "west"],
    ]
    assert graph.nodes["A-B"] == {"kind": "plank", "pos": (175, 200), "pawns": ("blue",)}


def test_the_build_graph_of_an_empty_board_has_every_span():
    graph = graphs.build_graph(starting_position(2))
    assert {span for *_, span in graph.edges(data="span")} == set(DELTA.spans)
    assert graph.edges["west", "C1"] == {"span": "C1-west", "gap": 67, "needs": 4, "laid": False}
    assert graph.nodes["C1"] == {"kind": "island", "pos": (101, 173)}


@sides
def test_the_build_graph_leaves_out_crossings_and_full_stones(side):
    graph = graphs.build_graph(table(side, "B-D B-C B-S"))
    assert graph.edges["B", "D"]["laid"]
    assert not graph.has_edge("A", "N")
    assert not graph.has_edge("A", "B")
    assert graph.has_edge("A", "D")


@sides
def test_ways_over_laid_planks(side):
    position = table(side, f"{BRIDGE} B-N C-N", red="A-west")
    assert graphs.shortest_way(position, "red") == ["A-west", "A-B", "B-C", "C-east", "east"]
    assert graphs.weak_planks(position, "red") == ["A-B", "C-east"]
    assert (graphs.shortest_way(position, "green"), graphs.weak_planks(position, "green")) == (
        None,
        [],
    )


@sides
def test_where_a_pawn_can_get_to(side):
    position = table(side, "A-west C-east")
    assert graphs.reachable(position, "red") == {"west", "A-west"}
    assert graphs.connected_parts(position) == [["A-west", "west"], ["C-east", "east"]]


def test_the_cheapest_way_uses_what_is_there_and_only_planks_that_reach():
    position = table("islands", "A-west A-D D-N C-N", stones="A C D N")
    assert graphs.cheapest_way(with_reserve(position, 2), "red") == [
        *("A-west", "A-D", "D-N", "C-N", "C-east")
    ]
    assert graphs.cheapest_way(with_reserve(position, 1), "red") is None


def test_the_cheapest_way_counts_the_planks_in_the_reserve():
    position = starting_position(2)
    needs = sorted(
        position.board.spans[span].needs for span in graphs.cheapest_way(position, "pink")
    )
    assert len(needs) == 5
    assert all(need <= plank for need, plank in zip(needs, (2, 3, 4, 5, 6), strict=True))
