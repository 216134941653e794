"""The public functions that an answer in the sandbox may call, though they need a course or a file.

They give only what a pupil could look at anyway, and never open a path that the answer names.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import hyphenated
from rd_widgets.execution.places import Outside
from rd_widgets.learning.courses.bundled import is_bundled_course, load_course, look
from rd_widgets.learning.courses.model import Course
from rd_widgets.puzzles.catalogue import load_puzzle, puzzle_names
from rd_widgets.puzzles.model import Puzzle

_SECONDS_FOR_A_CALL = 0.02


def lent_by(marked: Course) -> dict[str, Outside]:
    """For `sandboxed`."""

    def look_at(river: object, number: int = 1, *, course: object = None) -> object:
        found = load_course(course) if course is None or is_bundled_course(course) else marked  # type: ignore[arg-type]
        if isinstance(river, str) and river in found.exercises:
            return look(river, number, course=found)
        return look(_bundled_puzzle(river))

    functions: dict[str, Callable[..., object]] = {
        "look": look_at,
        "load_puzzle": _bundled_puzzle,
        "puzzle_names": puzzle_names,
    }
    return {n: Outside(partial(_call, f), _SECONDS_FOR_A_CALL) for n, f in functions.items()}


def _call(function: Callable[..., object], arguments: Any, named: Any) -> object:
    return function(*arguments, **named)


def _bundled_puzzle(source: object) -> Puzzle:
    name = hyphenated(source)
    if name not in puzzle_names():
        raise RiverError(Message("isolation.not_offered"))
    return load_puzzle(name)
