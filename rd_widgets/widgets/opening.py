"""The functions that open a widget."""

import random
from os import PathLike

from rd_widgets.classroom.store import current_store
from rd_widgets.errors import RiverError
from rd_widgets.puzzle.catalogue import PuzzleSource, chapters, is_folder, load_puzzle
from rd_widgets.widgets.my_work import MyWorkPanel
from rd_widgets.widgets.picker import PickerPanel
from rd_widgets.widgets.puzzle import PuzzlePanel


def play(puzzle: PuzzleSource | None = None, program: object = "") -> PuzzlePanel | PickerPanel:
    """Open a puzzle: a bundled name, a file, a share code or a `Puzzle`.

    With no name you get the picker, and with a folder a picker of the puzzles in it.
    `program` is a starter: it fills the slots until you have a saved draft, and after Reset.
    """
    folder = puzzle if isinstance(puzzle, str | PathLike) and is_folder(puzzle) else None
    if puzzle is not None and folder is None:
        return PuzzlePanel(load_puzzle(puzzle), current_store(), program)
    if program:
        raise RiverError('A program needs its puzzle, as in rd.play("first-bridge", program).')
    return PickerPanel(chapters(folder), current_store(), random.Random())


def my_work() -> MyWorkPanel:
    """Type your name, download your work, or get it back from a file or a code."""
    return MyWorkPanel(current_store())
