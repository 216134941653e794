"""Which idea a failed run is about: one fall is a slip of order, and another a missing `if`."""

from collections.abc import Collection
from dataclasses import replace

from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.learning.missions.vocabulary import SENSORS

_IN_A_LOOP = {
    Mistake.STOPPED_TOO_SOON: Mistake.LOOP_TOO_SHORT,
    Mistake.PAST_THE_GOAL: Mistake.LOOP_TOO_LONG,
}
_WITH_SENSORS = dict.fromkeys((Mistake.FELL_IN, Mistake.COMMAND_REFUSED), Mistake.WRONG_CHECK)


def with_likely_cause(trace: Trace, text: str, offered: Collection[str]) -> Trace:
    """The trace, with its mistake named for the loop or the condition that is behind it."""
    if trace.error is None:
        return trace
    causes = _IN_A_LOOP if {"for", "while"} & set(constructs_in(text)) else {}
    if any(sensor in offered for sensor in SENSORS):
        causes = causes | _WITH_SENSORS
    mistake = causes.get(trace.error.mistake, trace.error.mistake)
    return replace(trace, error=trace.error._replace(mistake=mistake))
