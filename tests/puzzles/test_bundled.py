"""The bundled puzzles: every claim that their files make is proven here."""

from collections import Counter
from itertools import combinations, pairwise

import networkx as nx
import pytest

from rd_widgets import load_puzzle, puzzle_names, solve
from rd_widgets.graphs import cheapest_way
from rd_widgets.puzzles.catalogue import chapters, load_puzzles
from rd_widgets.puzzles.difficulty import known_difficulty
from rd_widgets.puzzles.solver.generating import shape
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.rules.cards import FULL_HAND, SLOTS, round_and_slot
from rd_widgets.rules.geometry import gap
from rd_widgets.rules.names import ends, span_name
from rd_widgets.rules.standard import DELTA
from rd_widgets.rules.switches import SWITCHES
from tests.puzzles.test_bundled_hints import DEED_OF_CONCEPT

each_puzzle = pytest.mark.parametrize("name", puzzle_names())

WRITTEN_OUT = {
    "first-steps": "move A-west; move2 east",
    "missing-plank": "plank 4 A-east; move2 east",
    "fork-in-the-path": "move A-west; move2 B-C \n move C-D; move2 east",
    "first-bridge": "stone A; plank2 2 west-A 4 A-east; move west-A; move2 east",
    "one-stone": "stone B; plank2 6 west-B 5 B-east; move west-B; move2 east",
    "two-at-a-time": """stone2 A B; plank2 4 west-A 6 A-B; plank 5 B-east; move west-A; move2 B-east
                        move east""",
    "old-bridge": "plank 5 west-A; move west-A; move2 B-C; stone D \n plank 6 C-east; move2 east",
    "head-start": """stone2 A B; stone C; plank2 4 west-A 5 A-B; plank 6 B-C; move2 A-B
                     plank 3 C-east; move B-C; move2 east""",
}


def test_there_are_enough_puzzles_and_each_chapter_is_introduced():
    assert len(puzzle_names()) == sum(len(chapter.paths) for chapter in chapters()) >= 60
    assert all(chapter.introduction and len(chapter.paths) >= 5 for chapter in chapters())


def test_they_rise_from_two_cards_to_the_standard_board():
    assert [len(load_puzzle(name).cards) for name in puzzle_names()[:2]] == [2, 2]
    assert all(puzzle.position.board == DELTA for puzzle in load_puzzles("finales"))


def test_the_master_puzzles_are_long_and_several_are_on_the_standard_board():
    puzzles = load_puzzles("master")
    assert len(puzzles) >= 20
    assert {puzzle.rounds for puzzle in puzzles} == {3, 4, 5}
    assert sum(puzzle.position.board == DELTA for puzzle in puzzles) >= 5


def test_the_expert_puzzles_come_last_and_are_hard_with_a_full_hand_and_no_time_to_spare():
    puzzles = load_puzzles("expert")
    assert [puzzle.name for puzzle in puzzles] == puzzle_names()[-24:]
    for puzzle in puzzles:
        assert set(puzzle.cards) == set(FULL_HAND), puzzle.name
        assert known_difficulty(puzzle) in (4, 5), puzzle.name
        assert puzzle.rounds * SLOTS - puzzle.par <= 1, puzzle.name


def test_the_what_if_puzzles_use_every_value_of_every_switch_and_no_others_use_any():
    puzzles = load_puzzles("what-if")
    assert len(puzzles) >= 12
    assert {name for name in puzzle_names() if load_puzzle(name).rules.changed} == {
        puzzle.name for puzzle in puzzles
    }
    assert {switch for puzzle in puzzles for switch in puzzle.rules.changed.items()} == {
        (name, value) for name, values in SWITCHES.items() for value in values[1:]
    }


@pytest.mark.parametrize("puzzle", load_puzzles("what-if"), ids=lambda puzzle: puzzle.name)
def test_turning_off_any_of_its_switches_changes_the_par(puzzle):
    on = puzzle.rules.changed
    for count in range(len(on)):
        for kept in combinations(on.items(), count):
            other = shortest(puzzle.with_rules(dict(kept)), latest=puzzle.par, natural=False)
            assert other is None or other.par < puzzle.par, f"the same par with {kept}"


@pytest.mark.parametrize("name", puzzle_names()[:8])
def test_the_first_puzzles_by_a_written_program(name):
    puzzle = load_puzzle(name)
    result = puzzle.run(WRITTEN_OUT[name])
    assert (result.outcome, result.slots) == ("solved", puzzle.par), result.message


@each_puzzle
def test_par_is_right_and_fewer_rounds_will_not_do(name):
    puzzle = load_puzzle(name)
    solution = solve(puzzle, time_limit=None)
    assert solution.par == puzzle.par == puzzle.run(str(solution)).slots
    assert round_and_slot(solution.par)[0] == puzzle.rounds


@each_puzzle
def test_it_has_its_words_and_a_legible_board(name):
    puzzle = load_puzzle(name)
    assert puzzle.brief
    assert puzzle.concepts
    assert len(puzzle.hints) in (2, 3)
    assert not any(";" in text for text in (puzzle.brief, *puzzle.hints)), "No programs, please."
    points = puzzle.position.board.points.values()
    assert min(gap(a, b) for a, b in combinations(points, 2)) >= 35


def test_no_two_are_the_same_puzzle_or_share_a_title():
    for key in (shape, lambda puzzle: puzzle.title):
        counts = Counter(key(load_puzzle(name)) for name in puzzle_names())
        assert max(counts.values()) == 1


def test_building_and_walking_makes_par_where_that_is_all_there_is_to_it():
    assert plain_play_makes_par(load_puzzle("head-start"))


def test_building_and_walking_misses_par_in_two_thirds_of_chapters_three_to_seven():
    later = [load_puzzle(path) for chapter in chapters()[2:7] for path in chapter.paths]
    missed = [puzzle for puzzle in later if not plain_play_makes_par(puzzle)]
    assert len(missed) >= len(later) * 2 / 3


def plain_play_makes_par(puzzle):
    """Generous to plain play: it has two routes to try, and puts its cards in the best order."""
    position = puzzle.position
    tricks = ["take", "jump", "cancel", "splash"]
    if any(DEED_OF_CONCEPT.get(concept) in tricks for concept in puzzle.concepts):
        return False  # proven with the hints, with no need to keep to a route
    for route in filter(None, [cheapest_way(position, puzzle.you), fewest_planks(puzzle)]):
        detours = [f"go {span}" for span in position.board.spans if span not in route]
        if shortest(puzzle, latest=puzzle.par, without=tricks + detours, natural=False):
            return True
    return False


def fewest_planks(puzzle):
    graph = puzzle.position.build_graph()
    starts = set(ends(puzzle.position.pawns[puzzle.you])) & set(graph)
    ways = nx.multi_source_dijkstra_path(graph, sorted(starts))
    return [span_name(a, b) for a, b in pairwise(ways.get(puzzle.goal, []))]
