"""The functions that open a widget."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING

from IPython.display import display

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike
from rd_widgets.common.text import Message
from rd_widgets.learning.courses.bundled import is_course
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.notebook_folder import course_folder
from rd_widgets.learning.work.places import current_store
from rd_widgets.puzzles.catalogue import PuzzleSource, chapters, is_folder, load_puzzle
from rd_widgets.puzzles.days import read_day
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.standard import COLOURS_PLAYING
from rd_widgets.rules.switches import WrittenRules
from rd_widgets.widgets.base.terminal import shown_in_scripts
from rd_widgets.widgets.sandbox.puzzle_edits import on_standard_board
from rd_widgets.widgets.work.panel import MyWorkPanel

if TYPE_CHECKING:  # each is loaded only when it is opened, so that the first board comes sooner
    from rd_widgets.bots.match import Match
    from rd_widgets.widgets.game.match_panel import MatchPanel
    from rd_widgets.widgets.missions.course_panel import MissionPanel
    from rd_widgets.widgets.puzzles.panel import PuzzlePanel
    from rd_widgets.widgets.puzzles.picker import PickerPanel
    from rd_widgets.widgets.sandbox.panel import SandboxPanel


@shown_in_scripts
def play(
    puzzle: PuzzleSource | Course | None = None,
    program: object = "",
    *,
    lesson: int | None = None,
    group: str | None = None,
    start: str | None = None,
    resume: bool | None = None,
) -> "PuzzlePanel | PickerPanel | MissionPanel":
    """Open a puzzle: a bundled name, a file, a share code or a `Puzzle`.

    With no name you get the picker, and with a folder a picker of the puzzles in it.
    A picker opens at the puzzle that `start` names. With `resume`, it opens where you stopped,
    if you have begun. `rd.play()` alone does that too, unless `resume` is False.
    `program` is a starter: it fills the slots until you have a saved draft, and after Reset.
    With a course, such as "first-python", you get its map, open at `lesson` if that is given.
    With a `group` too, it has only what that group was set.

    >>> widget = rd.play("first-steps")
    >>> widget.program = "move A-west; move2 east"
    >>> widget.result.solved
    True
    """
    if isinstance(puzzle, str) and puzzle and not os.path.lexists(puzzle):
        beside_welcome = course_folder() / puzzle
        puzzle = beside_welcome if os.path.lexists(beside_welcome) else puzzle
    if (start is not None or resume) and puzzle is not None and not _is_puzzle_folder(puzzle):
        raise RiverError(Message("picker.start_without_picker"))
    if isinstance(puzzle, Course) or (isinstance(puzzle, str | os.PathLike) and is_course(puzzle)):
        from rd_widgets.widgets.missions.calls import open_course

        return open_course(puzzle, program, lesson, group)
    if lesson is not None or group is not None:
        raise RiverError(Message("screen.lesson_without_course"))
    from rd_widgets.widgets.puzzles.panel import PuzzlePanel
    from rd_widgets.widgets.puzzles.picker import PickerPanel

    folder = puzzle if isinstance(puzzle, str | os.PathLike) and is_folder(puzzle) else None
    if puzzle is not None and folder is None:
        return PuzzlePanel(load_puzzle(puzzle), current_store(), program)
    if program:
        raise RiverError(Message("puzzle_widget.program_without_puzzle"))
    if resume is None:
        resume = puzzle is None and start is None
    return PickerPanel(
        chapters(folder), current_store(), start, resume=resume, has_daily=folder is None
    )


class DailyPuzzle(Puzzle):
    """A puzzle like any other, but a notebook shows it as a widget and not as a picture."""

    def _ipython_display_(self) -> None:
        display(play(self))


def daily(date: datetime.date | str | None = None) -> Puzzle:
    """Today's puzzle, or that of a `date`. It is the same for everybody.

    As the last line of a cell, it opens. Monday's is the easiest, and Sunday's is the hardest.

    >>> puzzle = rd.daily("2027-01-04")
    >>> puzzle.par, puzzle.difficulty
    (6, 1)
    """
    from rd_widgets.puzzles.solver.daily import daily_puzzle

    found = daily_puzzle(read_day(date))
    return DailyPuzzle(
        **{each.name: getattr(found, each.name) for each in fields(found) if each.init}
    )


def _is_puzzle_folder(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and is_folder(source) and not is_course(source)


@shown_in_scripts
def my_work() -> MyWorkPanel:
    """Type your name, download your work, or get it back from a file or a code.

    >>> rd.my_work()
    To see this widget, run your code in a Jupyter notebook.
    """
    return MyWorkPanel(current_store())


@shown_in_scripts
def sandbox(
    puzzle: PuzzleSource | None = None,
    *,
    side: str = "islands",
    players: int = 6,
    editor: bool = True,
    rules: WrittenRules = None,
) -> "SandboxPanel":
    """Open the free board and the puzzle editor, on any puzzle or on the standard board.

    The standard board's `side` is "islands", "stones" (all laid) or "open".
    `rules` is a dictionary of what-if switches, which takes the place of a puzzle's own.

    >>> widget = rd.sandbox("first-steps")
    >>> widget.position.stones  # the board as it is now
    ('A',)
    """
    from rd_widgets.widgets.sandbox.panel import SandboxPanel

    start = on_standard_board(players, side) if puzzle is None else load_puzzle(puzzle)
    return SandboxPanel(start if rules is None else start.with_rules(rules), editor=editor)


@shown_in_scripts
def game(
    players: int | str | Sequence[object] = 2,
    *,
    side: str = "islands",
    first: str | None = None,
    by_eye: bool = False,
    seed: int | None = None,
    load: "PathLike | Match | None" = None,
    rules: WrittenRules = None,
    trust: bool = False,
) -> "MatchPanel":
    """Open the whole game. It asks who is playing and who is youngest, unless `first` says.

    `players` is a number from 2 to 6, or a list with "person" or a bot for each seat.
    `load` is a saved game or a `Match` to go on with. `rules` is a dictionary of what-if switches.
    A bot's file plays in the sandbox, unless you `trust` it.
    To play with people at other computers, give only the link of a table on a class server.

    >>> widget = rd.game(["person", "planner"], first="pink")
    >>> widget.match.people
    ('pink',)
    """
    from rd_widgets.bots.bot_player import TIME_LIMIT
    from rd_widgets.bots.match import Match
    from rd_widgets.widgets.game.panel import GamePanel

    if isinstance(players, str) and "/" in players:
        from rd_widgets.hosting.joining.api import split_link
        from rd_widgets.widgets.game.table_panel import TablePanel
        from rd_widgets.widgets.game.watch_panel import WatchPanel

        if side != "islands" or by_eye or any(it is not None for it in (first, seed, load, rules)):
            raise RiverError(Message("game_table.link_with_options"))
        played = split_link(players, "game")
        return WatchPanel(*played) if played else TablePanel(players)
    if load is not None:
        if rules is not None:
            raise RiverError(Message("switch.with_saved_game"))
        match = load if isinstance(load, Match) else Match.load(load, time_limit=TIME_LIMIT)
        return GamePanel(match, seed, started=True)
    if isinstance(players, int) and players in COLOURS_PLAYING:
        players = ["person", *["greedy"] * (players - 1)]
    match = Match(
        players,
        side=side,
        first=first,
        seed=seed,
        by_eye=by_eye,
        rules=rules,
        time_limit=TIME_LIMIT,
        trust=trust,
    )
    return GamePanel(match, seed, started=first is not None)
