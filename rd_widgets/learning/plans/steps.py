"""An attempt as a replay: the game's events, with the pupil's lines and prints in between."""

from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.execution.guard import Moment
from rd_widgets.execution.sources import SourceLine
from rd_widgets.learning.plans.attempts import PlanAttempt
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.position import Position


class Pause(NamedTuple):
    """A step of a replay in which nothing moves, because code is running."""

    after: Position
    moment: Moment | None = None


Step = Event | Pause


def steps_of(attempt: PlanAttempt, *, every_line: bool = False) -> list[Step]:
    """The steps in the order in which they happened. Lines that print are always among them."""
    waiting = dict(attempt.calls)
    steps: list[Step] = []

    def think(round: int, position: Position) -> None:
        moments = waiting.pop(round).moments if round in waiting else []
        steps.extend(Pause(position, moment) for moment in moments if every_line or moment.printed)

    for event in attempt.result.events:
        if isinstance(event, Revealed):
            think(event.round, event.after)
        steps.append(event)
    for round in list(waiting):  # the call that failed, and so played no card
        think(round, attempt.result.position)
    return [*steps, Pause(attempt.result.position)] if attempt.error else steps


def lit_lines(attempt: PlanAttempt, shown: Sequence[Step]) -> tuple[SourceLine, ...]:
    """The line that is running, the one that made the card in play, or those of the error."""
    for step in reversed(shown):
        if isinstance(step, Pause):
            at_fault = attempt.error.lines if attempt.error else ()
            return (step.moment.line,) if step.moment else at_fault
        if isinstance(step, Revealed):
            per_round = attempt.puzzle.hand.per_round
            if step.slot <= per_round:
                line = attempt.card_lines[(step.round - 1) * per_round + step.slot - 1]
                return (line,) if line else ()
    return ()


def printed(shown: Sequence[Step]) -> str:
    """What has been printed so far."""
    return "".join(step.moment.printed for step in shown if isinstance(step, Pause) and step.moment)
