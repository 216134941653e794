"""The solver restates the rules, so it is held to brute force over the engine."""

from dataclasses import replace

import pytest

from rd_widgets import load_puzzle, solve
from rd_widgets.puzzles.reading import from_toml
from rd_widgets.rules.cards import Program
from tests.cases import read_cases
from tests.puzzles.solver.comparing import (
    compare_with_brute_force,
    compare_with_rivals_help,
    compare_with_unbounded,
)
from tests.puzzles.solver.tiny import brute_force_par


def par_of(solution):
    return solution and solution.par


@pytest.mark.parametrize("case", read_cases("solver") + read_cases("what-if-solver"))
def test_recorded_case(case):
    assert par_of(solve(from_toml(case["puzzle"]), time_limit=None)) == case["par"]


def test_par_of_tiny_random_puzzles_under_every_switch():
    assert {None, 2, 3, 4, 6, 10} <= {compare_with_brute_force(seed) for seed in range(50)}


def test_the_bounds_rule_out_nothing_that_a_search_without_them_finds():
    assert max(filter(None, map(compare_with_unbounded, range(12)))) > 10


def test_the_bounds_allow_for_all_the_help_that_rivals_give():
    assert any([*map(compare_with_rivals_help, range(4))])


def test_after_a_fall_that_cannot_be_helped_you_may_walk_over_your_start_again():
    hand = ("plank", "move", "move2", "jump", "remove")
    puzzle = replace(load_puzzle("crowded-stone"), cards=hand)
    assert solve(puzzle, "move A-west").par == 6


def test_par_after_the_prefixes_of_the_recorded_runs():
    """These programs were written to try the rules, so they leave awkward positions behind."""
    compared = set()
    for case in read_cases("rules"):
        puzzle = from_toml(case["puzzle"])
        per_round = puzzle.hand.per_round
        # Brute force can only manage the last few slots.
        cards = puzzle.read(case["program"]).cards[: puzzle.rounds * per_round - 2]
        prefix = Program.of(cards, per_round)
        result = puzzle.run(prefix)
        if result.outcome == "unfinished" and len(cards) == puzzle.rounds * per_round - 2:
            used = frozenset(card.name for card in cards[(result.round - 1) * per_round :])
            compared.add(par := brute_force_par(puzzle, result.state, used))
            assert par_of(solve(puzzle, prefix)) == par, case
    assert len(compared) > 2
