"""Asking a bot for its answers, and the report when it fails to give one."""

import random
import re
import shutil
import sys
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from rd_widgets.bots import greedy
from rd_widgets.bots.entrants import Entrant
from rd_widgets.bots.protocol import Bot, GameView, read_answer, read_program
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.explaining.diagnosis import diagnose
from rd_widgets.execution.guard import run_guarded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.runners import Runner, RunnerKind, safest_runner

TIME_LIMIT = 3.0  # seconds for one answer

_NOTEBOOK_CELL = re.compile(r"ipykernel_|^<")
_inside_a_bot = ContextVar("inside_a_bot", default=False)


class BotPlayer:
    """A bot in a seat. With so many `seconds` an answer, one that is not built in gets a runner.

    Without, it is called as it is: its `print` works, but nothing can stop a stall.
    """

    def __init__(
        self, entrant: Entrant, seconds: float | None = None, runner: RunnerKind | None = None
    ) -> None:
        self.entrant, self._seconds = entrant, seconds
        self._runner: Runner | None = None
        if seconds and not entrant.is_built_in:
            self._copy = entrant.copyable()
            self._runner = (runner or safest_runner())(_BotHost)
        self.new_game()

    def new_game(self) -> None:
        """Forget the last game: the next answer comes from a fresh copy of the bot."""
        self._local = _LocalBot(self.entrant)
        self._has_begun = False

    def answer(self, view: GameView) -> Any:
        """Its five cards or, if the view has a decision, its choice. Raises `CodeFailedError`."""
        if self._runner:
            newcomer = None if self._has_begun else self._copy
            self._has_begun = True
            return self._runner.call(_BotHost.answer, newcomer, view, seconds=self._seconds)
        if self.entrant.is_built_in:
            return self._local.answer(view)
        call = run_guarded(self._local.answer, view, limits=None)
        if call.error:
            raise CodeFailedError(call.error)
        return call.value

    def close(self) -> None:
        if self._runner:
            self._runner.close()


def is_inside_a_bot() -> bool:
    """Whether the code that is running was called by a bot in a runner."""
    return _inside_a_bot.get()


def forfeit_report(error: CodeError) -> Wording:
    """An error as one line for the bot's author, which starts with their own line of code."""
    cause = error.reason
    if error.mistake is Mistake.ILLEGAL_ANSWER:
        return Message("bot.illegal_answer", function=error.function, cause=cause)
    if error.mistake in (Mistake.INPUT, Mistake.EXIT):
        cause = Message("bot.input" if error.mistake is Mistake.INPUT else "bot.exit")
    elif words := error.python_says:
        cause = words if words.endswith((".", "?", "!")) else f"{words}."
    if not error.lines:
        return cause
    path, line = error.lines[-1]
    file = Message("bot.notebook") if _NOTEBOOK_CELL.search(path) else Path(path).name
    if error.function:
        return Message(
            "bot.in_function", file=file, line=line, function=error.function, cause=cause
        )
    return Message("bot.at_line", file=file, line=line, cause=cause)


class _LocalBot:
    """One game's copy of a bot, in this process. Its code is first run when it is first asked."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._bot: Bot | None = None

    def answer(self, view: GameView) -> Any:
        self._bot = bot = self._bot or self._entrant.make()
        state = view.state
        if state.decision:
            written = bot.choose(view) if bot.choose else None
            if written is None:
                written = greedy.choose(view)
        else:
            written = bot.program(view)
        try:
            if state.decision:
                return read_answer(state, written)
            if written is None:
                raise RiverError(Message("bot.returned_nothing"))
            return read_program(state.position, view.colour, written, self._usual_target(view))
        except Exception as exception:
            function = "choose" if state.decision else "program"
            error = CodeError(Mistake.ILLEGAL_ANSWER, diagnose(exception).reason, function=function)
            raise CodeFailedError(error) from None

    def _usual_target(self, view: GameView) -> str | None:
        """So that a bot which was written for two players can sit at any table."""
        is_needed = len(view.position.seats) > 2 and not self._entrant.is_built_in
        return greedy.leading_rival(view) if is_needed else None


class _BotHost:
    """What a bot's runner keeps: the bot, and its own state of the `random` module."""

    def __init__(self) -> None:
        self._bot: _LocalBot | None = None

    def answer(self, newcomer: Entrant | None, view: GameView) -> Any:
        if newcomer:
            folder = newcomer.users_folder
            if self._bot is None and folder and folder != Path.cwd():
                sys.addaudithook(partial(_copy_before_opening, folder))
            self._bot = _LocalBot(newcomer)
            self._random_state = random.Random(str(view.random.getstate())).getstate()
        assert self._bot
        outside, token = random.getstate(), _inside_a_bot.set(True)
        random.setstate(self._random_state)
        try:
            return self._bot.answer(view)
        finally:
            self._random_state = random.getstate()
            random.setstate(outside)
            _inside_a_bot.reset(token)


def _copy_before_opening(users_folder: Path, event: str, arguments: tuple[Any, ...]) -> None:
    """In its scratch folder, a bot still finds the user's files. It changes only its own copies."""
    if event == "open" and isinstance(arguments[0], str | Path):
        path = Path(arguments[0])
        is_inside = not path.is_absolute() and ".." not in path.parts
        if is_inside and not path.exists() and (users_folder / path).is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(users_folder / path, path.absolute())
