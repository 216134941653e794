import networkx as nx
import pytest

import rd_widgets as rd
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
    node = graph.nodes["A-B"]
    assert (node["kind"], node["pos"], node["pawns"]) == ("plank", (175, -200), ("blue",))


def test_the_build_graph_of_an_empty_board_has_every_span():
    graph = graphs.build_graph(starting_position(2))
    assert {span for *_, span in graph.edges(data="span")} == set(DELTA.spans)
    assert graph.edges["west", "C1"] == {"span": "C1-west", "gap": 67, "needs": 4, "laid": False}
    assert graph.nodes["C1"] == {"kind": "island", "x": 101, "y": -173}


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


@pytest.mark.parametrize("make", [graphs.walk_graph, graphs.build_graph])
def test_a_graph_is_drawn_north_up_and_can_be_saved(make, tmp_path):
    graph = make(rd.bots.Match(["greedy", "greedy"], seed=1).play().state.position)
    for same in (graph, graph.copy(), graph.subgraph(graph)):
        pos = nx.get_node_attributes(same, "pos")
        assert pos == dict(same.nodes(data="pos"))
        assert pos["northwest"][1] > pos["west"][1] > pos["southwest"][1]
    for write, read in ((nx.write_graphml, nx.read_graphml), (nx.write_gml, nx.read_gml)):
        write(graph, tmp_path / "graph")
        assert dict(read(tmp_path / "graph").nodes(data="x")) == dict(graph.nodes(data="x"))


def test_work_left_counts_stones_planks_and_steps():
    state, left = rd.load_puzzle("first-bridge").start(), []
    for action in ("stone A", "plank2 2 west-A 4 A-east", "move2 A-east", "move east"):
        state = state.after(action)
        left.append(graphs.work_left(state.position, "red"))
    assert left == [5, 3, 1, 0]


@pytest.mark.parametrize("side", ["islands", "stones", "open"])
def test_work_left_falls_as_a_bot_crosses(side):
    view, left = rd.bots.Match(2, side=side, seed=1).view("pink"), []
    while not view.winner:
        left.append(graphs.work_left(view.position, "pink"))
        view = view.imagine(rd.bots.greedy.program(view))
    assert left == sorted(set(left), reverse=True)
    assert len(left) > 1


def test_half_of_work_left_is_never_above_the_par_of_a_lone_player():
    alone = [each for each in map(rd.load_puzzle, rd.puzzle_names()) if not each.rivals]
    assert len(alone) > 40
    assert [p.name for p in alone if graphs.work_left(p.position, p.you) / 2 > p.par] == []


@pytest.mark.parametrize("name", ["work_left", "cheapest_way", "shortest_way", "weak_planks"])
def test_a_wrong_position_or_colour_is_explained(name):
    puzzle = rd.load_puzzle("first-steps")
    with pytest.raises(rd.RiverError, match="needs a position"):
        getattr(graphs, name)(puzzle, "red")
    with pytest.raises(rd.RiverError, match="You could choose red"):
        getattr(graphs, name)(puzzle.position, "pink")
