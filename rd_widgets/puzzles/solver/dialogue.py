"""All that a search asks of clingo, as data, so that either build of clingo can answer.

A search is a generator because the browser's clingo keeps control from start to end: it calls
Python for each request, where the desktop's is called by Python.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

ProgramPart = tuple[str, *tuple[int, ...]]  # a part of rules.lp, and its arguments

OPTIONS = ["--warn=none", "--eq=1", "--trans-ext=dynamic", "--opt-heuristic=sign"]


class Ground(NamedTuple):
    """Add `facts` under a new `name`, and ground them together with some `parts`."""

    name: str
    facts: str
    parts: Sequence[ProgramPart]


class Assume(NamedTuple):
    """Make an external atom true, or false for good."""

    atom: str
    is_true: bool


class Solve(NamedTuple):
    """Look for a model that has the atoms in `keeping`. Give up after so many `conflicts`."""

    conflicts: int | None = None
    keeping: Sequence[str] = ()
    most_cost: int | None = None


class FoundModel(NamedTuple):
    """The shown atoms of the best model that a `Solve` found."""

    atoms: Sequence[str]
    cost: int


ClingoRequest = Ground | Assume | Solve
Dialogue = Generator[ClingoRequest, FoundModel | None, None]
