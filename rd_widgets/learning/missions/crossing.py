"""The river's side of a run. It stays outside the sandbox, so a program can only give commands."""

from collections.abc import Collection
from copy import copy
from functools import lru_cache
from typing import Any

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.missions.commands import CommandFailedError, Pawn
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.sensors import Outlook
from rd_widgets.learning.missions.trace import CommandPlayed
from rd_widgets.learning.missions.vocabulary import SENSORS
from rd_widgets.rules.geometry import PLANK_NUMBERS

MOST_COMMANDS = 5000

_MOST_KEPT = 30_000  # stages: twice what the model answers of a whole course go through

Order = tuple[str, int | None]  # a command, and a plank's number
Readings = dict[str, object]  # by sensor


class RunStage:
    """How a run stands after some commands. It never changes, so runs that begin alike share it."""

    def __init__(
        self,
        pawn: Pawn,
        order: Order = ("", None),
        played: CommandPlayed | None = None,
        failure: CodeError | None = None,
        faults: tuple[str, ...] = (),
    ) -> None:
        self.pawn, self.outlook = pawn, pawn.outlook
        self.order, self.played, self.failure, self.faults = order, played, failure, faults
        self._readings: Readings = {}

    def reading(self, sensor: str) -> Any:
        if sensor not in self._readings:
            self._readings[sensor] = getattr(self.outlook, sensor)
        return self._readings[sensor]


class _Identified:
    """A river as the key of a cache. Its variables may be lists, so it has no hash of its own."""

    def __init__(self, river: MissionRiver) -> None:
        self.river = river

    def __hash__(self) -> int:
        return id(self.river)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identified) and other.river is self.river


def start_of(river: MissionRiver) -> RunStage:
    return _start_of(_Identified(river))


@lru_cache(maxsize=_MOST_KEPT // 10)
def _start_of(key: _Identified) -> RunStage:
    return RunStage(Pawn(key.river))


@lru_cache(maxsize=_MOST_KEPT)
def _after(before: RunStage, order: Order) -> RunStage:
    pawn = copy(before.pawn)
    try:
        played = pawn.play(*order)
    except CommandFailedError as failed:
        return RunStage(pawn, order, failed.played, failed.error, failed.faults)
    return RunStage(pawn, order, played)


class Crossing:
    """All that one run did to a pawn. After a `failure` it does no more."""

    def __init__(self, start: RunStage, offered: Collection[str]) -> None:
        self._offered = offered
        self.stages = [start]  # and then one for each command
        self.sensors: list[str] = []  # those that have been asked for
        self.failure: CodeError | None = None

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(stage.order for stage in self.stages[1:])

    @property
    def end(self) -> Outlook:
        return self.stages[-1].outlook

    def act(self, name: str, number: int | None = None) -> Readings | None:
        """What each sensor that is in use now says, or None if the run is over.

        Sending them all spares most calls out of the sandbox. Raises `ValueError`.
        """
        is_number = type(number) is int and name == "plank" and number in PLANK_NUMBERS
        if self.failure or name not in self._offered or not (number is None or is_number):
            raise ValueError
        if name in SENSORS:
            self.sensors += [] if name in self.sensors else [name]
        elif len(self.stages) > MOST_COMMANDS:
            self.failure = CodeError(Mistake.NEVER_FINISHED, Message("mission.too_many_commands"))
        else:
            self.stages.append(_after(self.stages[-1], (name, number)))
            self.failure = self.stages[-1].failure
        stage = self.stages[-1]
        return None if self.failure else {each: stage.reading(each) for each in self.sensors}
