"""A puzzle's program as Python that runs by itself in a cell, and the way back."""

from functools import lru_cache

from rd_widgets.common.text import say
from rd_widgets.puzzles.catalogue import load_puzzle, puzzle_names
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.widgets.parts.draft import Draft

_LOAD = "rd.load_puzzle("


def as_python(draft: Draft) -> str:
    """Its last line runs the program, so that a cell shows the result."""
    program = draft.program
    names = ", ".join(sorted({card.name for card in program.cards}))
    is_cut = any(draft.cards[len(program.cards) :])
    lines = (
        "import rd_widgets as rd",
        f"from rd_widgets import {names}" if names else None,
        f"# {say('program_editor.cards_left_out')}" if is_cut else None,
        f"program = {program!r}",
        f'{_LOAD}"{_source_of(draft.puzzle)}").run(program)',
    )
    return "\n".join(filter(None, lines))


def without_run_line(text: str) -> str:
    """Pasted text as a program. The line that `as_python` ends with is no part of one."""
    return "\n".join("" if line.lstrip().startswith(_LOAD) else line for line in text.splitlines())


@lru_cache(maxsize=32)
def _source_of(puzzle: Puzzle) -> str:
    """What opens the puzzle from any folder."""
    is_bundled = puzzle.name in puzzle_names() and load_puzzle(puzzle.name) == puzzle
    return puzzle.name if is_bundled else puzzle.share_code()
