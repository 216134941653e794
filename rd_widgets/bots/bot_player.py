"""Asking a bot for its answers, and the report when it fails to give one."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from rd_widgets.bots import greedy
from rd_widgets.bots.entrants import Entrant
from rd_widgets.bots.fresh_copies import fresh_copy
from rd_widgets.bots.local_bots import LocalBot
from rd_widgets.bots.protocol import GameView
from rd_widgets.bots.sandboxed_bots import SandboxedBot
from rd_widgets.common.text import Message, Wording
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.guard import run_guarded, run_timed
from rd_widgets.execution.mistakes import Mistake

TIME_LIMIT = 3.0  # seconds for one answer

_NOTEBOOK_CELL = re.compile(r"ipykernel_|^<")


class BotPlayer:
    """A bot in a seat, for one game. A file plays in the sandbox, unless it is trusted.

    With so many `seconds` an answer, any other plays as a fresh copy. Without, it is called as it
    is: its `print` works, but nothing can stop a stall.
    """

    def __init__(self, entrant: Entrant, seconds: float | None = None) -> None:
        self.entrant, self._seconds = entrant, seconds
        self._bot: LocalBot | SandboxedBot
        if entrant.is_sandboxed:
            self._bot = SandboxedBot(entrant.source, seconds)
        elif seconds and not entrant.is_built_in:
            self._bot = LocalBot(replace(entrant, source=fresh_copy(entrant.source)))
        else:
            self._bot = LocalBot(entrant)

    def answer(self, view: GameView) -> Any:
        """Its five cards or, if the view has a decision, its choice. Raises `CodeFailedError`."""
        bot = self._bot
        if view.state.decision and bot.leaves_choices:
            return greedy.choose(view)
        if self.entrant.is_built_in or isinstance(bot, SandboxedBot):
            return bot.answer(view)
        if self._seconds:
            call = run_timed(bot.answer_seeded, view, seconds=self._seconds)
        else:
            call = run_guarded(bot.answer, view, limits=None)
        if call.error:
            raise CodeFailedError(call.error)
        return call.value

    def close(self) -> None:
        if isinstance(self._bot, SandboxedBot):
            self._bot.close()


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
