"""Seeded comparisons of the solver with brute force, and with a search that has no bounds.

The tests take a few seeds. `python -m tests.puzzles.solver.comparing FIRST LAST` takes more.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

from rd_widgets.common.errors import PuzzleError
from rd_widgets.puzzles.catalogue import load_puzzle, puzzle_names
from rd_widgets.puzzles.reading import from_data
from rd_widgets.puzzles.solver import narrowing
from rd_widgets.puzzles.solver.bounds import Bounds
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.puzzles.solver.solving import shortest
from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.puzzles.solver.timetable import Timetable
from rd_widgets.puzzles.writing import to_data
from rd_widgets.rules.cards import FULL_HAND, Program
from tests.puzzles.solver.tiny import (
    brute_force_par,
    helped_puzzle,
    random_rules,
    scarce_puzzle,
    tiny_puzzle,
    with_scripts,
)
from tests.puzzles.solver.unbounded import unbounded_way

MOST_SPANS = 14
BANS = ["jump", "take", "fall", "splash", "waste", "cancel", "play move2 @1", "play remove @1"]


def compare_with_brute_force(seed):
    """Gives the par that both find."""
    rng = random.Random(seed)
    puzzle = tiny_puzzle(rng, rules=random_rules(rng) if seed % 3 else None)
    par, solution = brute_force_par(puzzle), shortest(puzzle)
    assert (solution and solution.par) == par, f"seed {seed}\n{puzzle.to_toml()}"
    return par


def compare_with_unbounded(seed):
    """Gives the par that both find."""
    rng = random.Random(seed)
    puzzle = changed_puzzle(rng) if seed % 3 else scarce_puzzle(rng, 3, rules=random_rules(rng))
    return agreed_par(seed, puzzle, rng.sample(BANS, rng.choice([0, 0, 1])))


def compare_with_rivals_help(seed):
    """The same, where par often turns on what a rival removes or lays, and when."""
    rng = random.Random(seed)
    return agreed_par(seed, helped_puzzle(rng, random_rules(rng) if seed % 3 == 0 else None), [])


def agreed_par(seed, puzzle, without):
    """The bounds must also allow it after each card on the way."""
    par, cards = unbounded_way(puzzle, without) or (None, [])
    case = f"seed {seed}, without {without}\n{puzzle.to_toml()}"
    for spans in (narrowing.LARGE_BOARD_SPANS, 0):  # the second time, as if the board were large
        with patch.object(narrowing, "LARGE_BOARD_SPANS", spans):
            solution = shortest(puzzle, without=without, natural=False)
        assert (solution and solution.par) == par, case
    for count in range(1, len(cards)):
        assert bounds_allow(puzzle, cards[:count], par), f"after {count} cards, {case}"
    return par


def bounds_allow(puzzle, cards, slot):
    per_round = puzzle.hand.per_round
    result = puzzle.run(Program.of(cards, per_round))
    survey = Survey(puzzle, result.position, result.slots - 1)
    timetable = Timetable(survey, cards[(result.round - 1) * per_round :])
    return any(Bounds(survey, timetable, slot).outlines(slot, Limit()))


def changed_puzzle(rng):
    """A small bundled puzzle with other rules, pieces, cards or scripts. These need tricks."""
    while True:
        puzzle = load_puzzle(rng.choice(puzzle_names()))
        if len(puzzle.position.board.spans) > MOST_SPANS:
            continue
        data = to_data(replace(puzzle, par=None, rounds=min(4, puzzle.rounds + rng.randint(0, 1))))
        if rng.random() < 0.5:
            data["rules"] = random_rules(rng)
        if rng.random() < 0.4:
            data["supply"] = rng.randint(0, 3)
        if rng.random() < 0.4:
            data["you"]["planks"] = sorted(rng.sample(range(1, 7), rng.randint(1, 3)))
        if rng.random() < 0.6:
            data["you"]["hand"] = sorted({*puzzle.cards} ^ {*rng.sample(FULL_HAND, 2)})
        try:
            puzzle = from_data(data)
        except PuzzleError:
            continue
        return with_scripts(rng, puzzle) if rng.random() < 0.3 else puzzle


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    for compare in (compare_with_unbounded, compare_with_rivals_help, compare_with_brute_force):
        print(f"{compare.__name__}: the pars agree", Counter(map(compare, seeds)))
