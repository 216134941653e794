"""`solve`: a program of least par, or a proof that there is none."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rd_widgets.common.errors import interrupted_briefly
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.solver.limits import TIME_LIMIT, Limit
from rd_widgets.puzzles.solver.narrowing import Narrowing, Query
from rd_widgets.puzzles.solver.survey import Survey
from rd_widgets.rules.cards import SLOTS, Card, Program, before_first_gap, slot_number
from rd_widgets.rules.programs import HasProgram


@dataclass(frozen=True, repr=False)
class Solution(HasProgram):
    """A program that reaches the goal in slot `par`. `str` gives its notation."""

    par: int

    def __str__(self) -> str:
        return str(self.program)

    def __repr__(self) -> str:
        return f"# par {self.par}\n{self}"


@interrupted_briefly()
def solve(
    puzzle: PuzzleSource,
    prefix: object = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    stop: threading.Event | None = None,
) -> Solution | None:
    """A shortest program, or None when it is proven that there is none.

    With a `prefix`, the shortest that begins with those cards. Raises `NotKnownError` after
    `time_limit` seconds (None for no limit), or when another thread sets `stop`.

    >>> solution = rd.solve("missing-plank")
    >>> print(solution)
    plank 4 A-east; move2 east
    >>> solution.par
    2
    """
    loaded = load_puzzle(puzzle)
    start = loaded.read("" if prefix is None else prefix)
    return shortest(loaded, start.cards, limit=Limit(time_limit, stop))


def shortest(
    puzzle: Puzzle,
    cards: Sequence[Card | None] = (),
    *,
    limit: Limit | None = None,
    latest: int | None = None,
    without: Iterable[str] = (),
    natural: bool = True,
) -> Solution | None:
    """`solve`, arriving by slot `latest`, and doing `without` some deeds (see `encoding.ban`).

    It keeps the `cards` in their slots, and fills those that are None.
    It is quicker when the program need not be `natural`.
    """
    per_round, prefix = puzzle.hand.per_round, before_first_gap(cards)
    result = puzzle.run(Program.of(prefix, per_round))
    latest = latest or puzzle.rounds * SLOTS
    if result.solved and result.slots <= latest:
        played = (result.round - 1) * per_round + result.slot
        return Solution(Program.of(prefix[:played], per_round), result.slots)
    if result.outcome != "unfinished":
        return None
    used = prefix[(result.round - 1) * per_round :]
    written = {
        slot_number(*puzzle.hand.where(index)): card
        for index, card in enumerate(cards)
        if card and index > len(prefix)
    }
    survey = Survey(puzzle, result.position, result.slots - 1)
    query = Query(survey, used, written, tuple(without), latest, natural)
    if not (way := Narrowing(query, limit or Limit()).quickest_way()):
        return None
    par, program = way.slot, Program.of([*prefix, *way.cards], per_round)
    replay = puzzle.run(program)
    if not replay.solved or replay.slots != par:
        raise AssertionError(f"The engine rejects the solver's answer {program}: {replay.message}")
    return Solution(program, par)
