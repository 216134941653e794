"""The river's side of a run. It stays outside the sandbox, so a program can only give commands."""

from collections.abc import Collection
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.missions.commands import CommandFailedError, Pawn
from rd_widgets.learning.missions.sensors import Outlook
from rd_widgets.learning.missions.trace import CommandPlayed, SensorRead
from rd_widgets.learning.missions.vocabulary import SENSORS
from rd_widgets.rules.geometry import PLANK_NUMBERS

MOST_COMMANDS = 5000
MOST_ACTIONS = 30_000

Order = tuple[str, int | None]  # a command or a sensor, and a plank's number


class Done(NamedTuple):
    """An order, what came of it, and how everything then stood."""

    order: Order
    action: CommandPlayed | SensorRead | None  # None if it failed before a card was turned up
    outlook: Outlook


class Crossing:
    """All that one run did to a pawn. After a `failure` it does no more."""

    def __init__(self, pawn: Pawn, offered: Collection[str]) -> None:
        self._pawn, self._offered = pawn, offered
        self._commands = 0
        self.start = pawn.outlook
        self.done: list[Done] = []
        self.failure: CodeError | None = None
        self.faults: tuple[str, ...] = ()

    def after(self, count: int) -> Outlook:
        return self.done[count - 1].outlook if count else self.start

    @property
    def end(self) -> Outlook:
        return self.after(len(self.done))

    def act(self, name: str, number: int | None = None) -> tuple[bool, object]:
        """Whether the run may go on, and a sensor's answer. Raises `ValueError`."""
        is_number = type(number) is int and name == "plank" and number in PLANK_NUMBERS
        if self.failure or name not in self._offered or not (number is None or is_number):
            raise ValueError
        action: CommandPlayed | SensorRead | None = None
        answer = None
        if self._commands >= MOST_COMMANDS or len(self.done) >= MOST_ACTIONS:
            self.failure = CodeError(Mistake.NEVER_FINISHED, Message("mission.too_many_commands"))
        elif name in SENSORS:
            action = SensorRead(name, answer := getattr(self._pawn.outlook, name))
        else:
            action = self._played(name, number)
        self.done.append(Done((name, number), action, self._pawn.outlook))
        return not self.failure, list(answer) if isinstance(answer, tuple) else answer

    def _played(self, name: str, number: int | None) -> CommandPlayed | None:
        self._commands += 1
        try:
            return self._pawn.play(name, number)
        except CommandFailedError as failure:
            self.failure, self.faults = failure.error, failure.faults
            return failure.played
