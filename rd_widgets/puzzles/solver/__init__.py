"""Exact answers about puzzles: par, hints, and new puzzles whose par is proven.

Cards must be played even when they are of no use, and each spare piece can go in many places, so a
search over positions suits only the smallest boards. The solver closes in on par from both sides.

1. From below (`bounds.py`). It lists the walks to the goal, soonest first, and fits the work of
   each into the cards. Rivals are taken to help wherever they could, and useless cards to do no
   harm. If no walk fits, there is no solution.
2. From above (`narrowing.py`). clingo looks for a real program on the islands of the soonest walks.
   If that meets the bound, it is par.
3. In between. clingo settles each slot that is left, on the whole board, with `rules.lp`. This is
   slow when something that step 1 leaves out holds a puzzle up: a rival who takes a plank or is in
   the way, a move2 of exactly two steps, or a card that must be played and does harm.

A short second search then prefers the fewest falls, removals, steps and pieces. Its effort is
counted in conflicts, so its answer is the same on every run.

A bound that is too high gives a wrong par, and no replay shows that. After changing a bound or a
rule, compare many seeds with brute force: `python -m tests.puzzles.solver.comparing 0 1000`.
"""

from rd_widgets.puzzles.solver.generating import another_like, generate
from rd_widgets.puzzles.solver.hinting import Hint, Hints, hints
from rd_widgets.puzzles.solver.limits import NotKnownError
from rd_widgets.puzzles.solver.solving import Solution, solve

__all__ = [
    "Hint",
    "Hints",
    "NotKnownError",
    "Solution",
    "another_like",
    "generate",
    "hints",
    "solve",
]
