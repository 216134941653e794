"""The errors that bad input raises. Each has one message that a pupil can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

from rd_widgets.common.text import Message, Wording, quoted, say
from rd_widgets.common.text.translating import translated
from rd_widgets.common.text.user_text import whole_number


class RiverError(ValueError):
    """Something that a user typed, clicked or saved cannot be used. The message says why.

    >>> try:
    ...     rd.load_puzzle("first-step")
    ... except rd.RiverError as error:
    ...     print(error)
    There is no puzzle, file, folder or share code "first-step". Did you mean "first-steps"?
    """

    def __init__(self, reason: Wording = "", *details: object) -> None:
        super().__init__(str(reason), *details)
        self.reason = reason  # what code looks at, and passes on inside other messages

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [f"{type(self).__name__}: {translated(self.reason)}"]


class PuzzleError(RiverError):
    """A puzzle's name, file or share code is wrong.

    >>> try:
    ...     rd.load_puzzle("mine.toml")
    ... except rd.PuzzleError as error:
    ...     print(error)
    There is no file called mine.toml.
    """


class ProgramError(RiverError):
    """A program is wrong whatever happens on the board.

    >>> try:
    ...     rd.load_puzzle("first-steps").run("mvoe east")
    ... except rd.ProgramError as error:
    ...     print(error)
    line 1: There is no card called "mvoe". Did you mean "move"?
    """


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


def within(name: str, written: object, low: int, high: int) -> int:
    """An argument as a whole number in this range. Raises `RiverError`."""
    number = whole_number(written)
    if number is not None and low <= number <= high:
        return number
    value = quoted(written)
    raise RiverError(Message("common.not_in_range", name=name, low=low, high=high, value=value))
