"""One game's copy of a bot, in the Python that this runs in."""

import random
from contextvars import ContextVar, copy_context
from typing import Any

from rd_widgets.bots import greedy
from rd_widgets.bots.entrants import Entrant
from rd_widgets.bots.protocol import Bot, GameView, read_answer, read_program
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.explaining.diagnosis import diagnose
from rd_widgets.execution.mistakes import Mistake

_inside_a_bot = ContextVar("inside_a_bot", default=False)


class LocalBot:
    """Its code is first run when it is first asked."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._bot: Bot | None = None
        self._random_state: Any = None

    @property
    def leaves_choices(self) -> bool:
        """Whether it is known to have no `choose`, so that greedy can choose without asking it."""
        return self._bot is not None and self._bot.choose is None

    def answer(self, view: GameView) -> Any:
        self._bot = bot = self._bot or self._entrant.make()
        if not view.state.decision:
            return legal_answer(view, bot.program(view), self._entrant.is_built_in)
        written = bot.choose(view) if bot.choose else None
        return legal_answer(view, greedy.choose(view) if written is None else written)

    def answer_seeded(self, view: GameView) -> Any:
        """With a state of the `random` module that is its own, and follows from the game's seed."""
        outside, context = random.getstate(), copy_context()
        context.run(_inside_a_bot.set, True)
        if self._random_state:
            random.setstate(self._random_state)
        else:
            random.seed(str(view.random.getstate()))
        try:
            return context.run(self.answer, view)
        finally:
            self._random_state = random.getstate()
            random.setstate(outside)


def is_inside_a_bot() -> bool:
    """Whether the code that is running was called by a bot that has a time limit."""
    return _inside_a_bot.get()


def legal_answer(view: GameView, written: object, is_built_in: bool = False) -> Any:
    """Five cards or, if the view has a decision, a choice. Raises `CodeFailedError`."""
    state = view.state
    try:
        if state.decision:
            return read_answer(state, written)
        if written is None:
            raise RiverError(Message("bot.returned_nothing"))
        # So that a bot which was written for two players can sit at any table.
        needs_target = len(view.position.seats) > 2 and not is_built_in
        target = greedy.leading_rival(view) if needs_target else None
        return read_program(state.position, view.colour, written, target)
    except Exception as exception:
        function = "choose" if state.decision else "program"
        error = CodeError(Mistake.ILLEGAL_ANSWER, diagnose(exception).reason, function=function)
        raise CodeFailedError(error) from None
