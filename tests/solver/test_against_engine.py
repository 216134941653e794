"""The solver restates the rules, so it is held to brute force over the engine."""

import random

import pytest

from rd_widgets import solve
from rd_widgets.puzzle.reading import from_toml
from rd_widgets.rules.cards import Program
from tests.cases import read_cases
from tests.solver.tiny import brute_force_par, tiny_puzzle


def par_of(solution):
    return solution and solution.par


@pytest.mark.parametrize("case", read_cases("solver") + read_cases("what-if-solver"))
def test_recorded_case(case):
    assert par_of(solve(from_toml(case["puzzle"]), time_limit=None)) == case["par"]


def test_par_of_tiny_random_puzzles():
    pars = set()
    for seed in range(50):
        puzzle = tiny_puzzle(random.Random(seed))
        pars.add(par := brute_force_par(puzzle))
        assert par_of(solve(puzzle)) == par, puzzle.to_toml()
    assert {None, 2, 3, 4, 6} <= pars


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
