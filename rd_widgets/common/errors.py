"""The errors that bad input raises. Each has one message that a pupil can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

from rd_widgets.common.text import Wording, say


class RiverError(ValueError):
    """Something that a user typed, clicked or saved cannot be used. The message says why."""

    def __init__(self, reason: Wording = "", *details: object) -> None:
        super().__init__(str(reason), *details)
        self.reason = reason  # what code looks at, and passes on inside other messages

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [f"{type(self).__name__}: {self}"]


class PuzzleError(RiverError):
    """A puzzle's name, file or share code is wrong."""


class ProgramError(RiverError):
    """A program is wrong whatever happens on the board."""


class _Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        return [say("common.interrupted")]


@contextmanager
def interrupted_briefly() -> Iterator[None]:
    """For slow work: stopping it in a notebook shows one line in place of a traceback."""
    try:
        yield
    except KeyboardInterrupt:
        raise _Interrupted from None
