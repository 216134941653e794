"""Exact answers about puzzles: par, hints, and new puzzles whose par is proven."""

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
