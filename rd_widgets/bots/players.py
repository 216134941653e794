"""Asking a bot for its answers, here or in a process of its own, and reporting what goes wrong."""

import random
import re
import sysconfig
import traceback
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from rd_widgets.bots.entrants import Entrant
from rd_widgets.bots.protocol import Bot, View, read_answer, read_program
from rd_widgets.errors import RiverError
from rd_widgets.execution.process import Frame, Worker, WorkerError, frames_of

TIME_LIMIT = 3.0  # seconds for one answer

_WARM_UP_SECONDS = 60
_LIBRARIES = (
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib")),
    "<frozen",
    "<string>",
    "<class ",  # networkx compiles its decorators under such names
)
_ADVICE = {
    EOFError: "A bot cannot use input(), because nobody is there to answer.",
    MemoryError: "It ran out of memory.",
    SystemExit: "A bot must return its answer, not call exit().",
}


class ForfeitError(RiverError):
    """A bot raised an error, stalled or gave an illegal answer."""


class Player:
    """A bot in this process, for one game. Its `print` works, but nothing can stop a stall."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._bot: Bot | None = None

    def answer(self, view: View) -> Any:
        """Its five cards or, if the view has a decision, its choice. Raises `ForfeitError`."""
        try:
            self._bot = bot = self._bot or self._entrant.make()
            function = bot.choose if view.decision else bot.program
            written = function(view) if function else None
            if written is None and view.decision:
                written = _greedy().choose(view)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise ForfeitError(_report(error)) from None
        try:
            if view.decision:
                return read_answer(view.state, written)
            if written is None:
                raise RiverError("It returned nothing. End it with return and a list of 5 cards.")
            return read_program(view.position, view.colour, written)
        except Exception as error:
            asked = "choose" if view.decision else "program"
            raise ForfeitError(f"{asked}(view) gave an answer that is not legal. {error}") from None


class Enclosure:
    """A process for one entrant, which it may keep from game to game."""

    def __init__(self, entrant: Entrant, seconds: float) -> None:
        self._entrant, self._seconds = entrant.sealed(), seconds
        self._worker = Worker()
        self._is_seated = False

    def new_game(self) -> None:
        """Forget the last game: the next answer comes from a fresh copy of the bot."""
        self._is_seated = False

    def answer(self, view: View) -> Any:
        """As `Player.answer`, but within the time limit."""
        newcomer = None if self._is_seated else self._entrant
        try:
            if newcomer:
                self._worker.call(_warm_up, seconds=_WARM_UP_SECONDS)
            answer, report = self._worker.call(
                _answer_inside, newcomer, view, seconds=self._seconds
            )
        except WorkerError as error:
            raise ForfeitError(_where(error.frames) + str(error)) from None
        self._is_seated = True
        if report:
            raise ForfeitError(report)
        return answer

    def close(self) -> None:
        """End the process."""
        self._worker.close()


_seated: list[Player] = []  # inside an enclosure: its one bot


def is_enclosed() -> bool:
    """Whether this process is a bot's enclosure."""
    return bool(_seated)


def _greedy() -> ModuleType:
    """Imported late, because networkx is slow to load."""
    return import_module(f"{__package__}.greedy")


def _warm_up() -> None:
    """Slow imports should not count against the bot's time."""
    _greedy()


def _answer_inside(newcomer: Entrant | None, view: View) -> tuple[Any, str]:
    if newcomer:
        random.seed(str(view.random.getstate()))  # for bots that `import random`
        _seated[:] = [Player(newcomer)]
    try:
        return _seated[0].answer(view), ""
    except ForfeitError as error:
        return None, str(error)


def _report(error: BaseException) -> str:
    """An error as one line that starts with the pupil's own line of code."""
    frames = frames_of(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames += (Frame(error.filename, error.lineno, "<module>"),)
    if type(error) in _ADVICE:
        return _where(frames) + _ADVICE[type(error)]
    summary = traceback.TracebackException.from_exception(error, limit=0)
    *_, last = summary.format_exception_only()
    text = str(error) if isinstance(error, RiverError) else last
    line = " ".join(text[:300].split())
    return _where(frames) + line + ("" if line.endswith((".", "?", "!")) else ".")


def _where(frames: Iterable[Frame]) -> str:
    own = [frame for frame in frames if not frame.file.startswith(_LIBRARIES)]
    if not own:
        return ""
    file, line, function = own[-1]
    name = "Your code" if re.search(r"ipykernel_|^<", file) else Path(file).name
    return f"{name}, line {line}{'' if function.startswith('<') else f', in {function}'}: "
