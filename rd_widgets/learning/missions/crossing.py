"""The river's side of a run. It stays outside the sandbox, so a program can only give commands."""

from collections.abc import Collection
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.missions.commands import CommandFailedError, Pawn
from rd_widgets.learning.missions.sensors import Outlook
from rd_widgets.learning.missions.trace import CommandPlayed
from rd_widgets.learning.missions.vocabulary import SENSORS
from rd_widgets.rules.geometry import PLANK_NUMBERS

MOST_COMMANDS = 5000

Order = tuple[str, int | None]  # a command, and a plank's number
Readings = dict[str, object]  # by sensor


class Done(NamedTuple):
    """A command, what came of it, and how everything then stood."""

    order: Order
    played: CommandPlayed | None  # None if it failed before a card was turned up
    outlook: Outlook


class Crossing:
    """All that one run did to a pawn. After a `failure` it does no more."""

    def __init__(self, pawn: Pawn, offered: Collection[str]) -> None:
        self._pawn, self._offered = pawn, offered
        self.start = pawn.outlook
        self.done: list[Done] = []
        self.sensors: list[str] = []  # those that have been asked for
        self.failure: CodeError | None = None
        self.faults: tuple[str, ...] = ()

    def after(self, count: int) -> Outlook:
        return self.done[count - 1].outlook if count else self.start

    @property
    def end(self) -> Outlook:
        return self.after(len(self.done))

    def act(self, name: str, number: int | None = None) -> Readings | None:
        """What each sensor that is in use now says, or None if the run is over.

        Sending them all spares most calls out of the sandbox. Raises `ValueError`.
        """
        is_number = type(number) is int and name == "plank" and number in PLANK_NUMBERS
        if self.failure or name not in self._offered or not (number is None or is_number):
            raise ValueError
        if name not in SENSORS:
            self.done.append(Done((name, number), self._played(name, number), self._pawn.outlook))
        elif name not in self.sensors:
            self.sensors.append(name)
        outlook = self._pawn.outlook
        return None if self.failure else {each: getattr(outlook, each) for each in self.sensors}

    def _played(self, name: str, number: int | None) -> CommandPlayed | None:
        if len(self.done) >= MOST_COMMANDS:
            self.failure = CodeError(Mistake.NEVER_FINISHED, Message("mission.too_many_commands"))
            return None
        try:
            return self._pawn.play(name, number)
        except CommandFailedError as failure:
            self.failure, self.faults = failure.error, failure.faults
            return failure.played
