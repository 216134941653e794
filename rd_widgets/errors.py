"""The errors that bad input raises. Each has one message that a pupil can act on."""

from rd_widgets.text import Wording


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
