"""The functions of the "What if?" notebook. Each asks for a prediction before it shows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rd_widgets.common.errors import ProgramError, RiverError
from rd_widgets.common.text import Message
from rd_widgets.puzzles.catalogue import PuzzleSource, load_puzzle
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.switches import SWITCHES, Rules, WrittenRules, read_rules
from rd_widgets.widgets.base.terminal import shown_in_scripts
from rd_widgets.widgets.what_if.par import ParPanel
from rd_widgets.widgets.what_if.program import PartingPanel

if TYPE_CHECKING:
    from rd_widgets.widgets.what_if.games import ExperimentPanel


@shown_in_scripts
def what_if_program(
    puzzle: PuzzleSource,
    program: object,
    rules: WrittenRules = None,
    *,
    old_rules: WrittenRules = None,
) -> PartingPanel:
    """Replay a program under a puzzle's own rules and under `rules`, until the two runs part.

    `rules` is a dictionary of what-if switches. `old_rules` takes the place of the puzzle's own.

    >>> rd.what_if_program("first-steps", "move2 A-west; move A-east", {"move2": "exactly two"})
    To see this widget, run your code in a Jupyter notebook.
    """
    if _looks_like_rules(program):
        raise ProgramError(Message("what_if.program_first"))
    old, new = _both(puzzle, old_rules, rules)
    if not (read := old.read(program)).cards:
        raise ProgramError(Message("what_if.no_cards"))
    return PartingPanel(old, new, read)


@shown_in_scripts
def what_if_par(
    puzzle: PuzzleSource, rules: WrittenRules = None, *, old_rules: WrittenRules = None
) -> ParPanel:
    """Find a puzzle's par under its own rules and under `rules`.

    `rules` is a dictionary of what-if switches. `old_rules` takes the place of the puzzle's own.

    >>> rd.what_if_par("three-to-a-stone", {"planks_per_stone": 4})
    To see this widget, run your code in a Jupyter notebook.
    """
    return ParPanel(*_both(puzzle, old_rules, rules))


@shown_in_scripts
def what_if_games(
    *bots: Any,
    rules: WrittenRules = None,
    old_rules: WrittenRules = None,
    games: int = 64,
    seed: int = 0,
    side: str = "islands",
    trust: bool = False,
) -> "ExperimentPanel":
    """Have 2 to 6 bots play the same seeded `games` under the usual rules and under `rules`.

    Bots and `trust` are as for `tournament`. `old_rules` takes the place of the usual rules.

    >>> rd.what_if_games("greedy", "planner", rules={"removed_plank": "remover"}, games=20)
    To see this widget, run your code in a Jupyter notebook.
    """
    from rd_widgets.bots.comparison import Experiment
    from rd_widgets.widgets.what_if.games import ExperimentPanel

    if any(map(_looks_like_rules, bots)):
        raise RiverError(Message("what_if.rules_among_bots"))
    both = read_rules(old_rules), read_rules(rules)
    _check_different(*both)
    return ExperimentPanel(Experiment(bots, both, games, seed, side, trust))


def _both(source: PuzzleSource, old: WrittenRules, new: WrittenRules) -> tuple[Puzzle, Puzzle]:
    puzzle = load_puzzle(source)
    first, second = puzzle if old is None else puzzle.with_rules(old), puzzle.with_rules(new)
    if old is None and puzzle.rules.changed and second.rules == puzzle.rules:
        raise RiverError(Message("what_if.own_rules"))
    _check_different(first.rules, second.rules)
    return first, second


def _looks_like_rules(given: object) -> bool:
    return isinstance(given, Mapping) and any(name in given for name in SWITCHES)


def _check_different(old: Rules, new: Rules) -> None:
    if old == new:
        raise RiverError(Message("what_if.same_rules"))
