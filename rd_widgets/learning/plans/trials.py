"""Ways to try a plan on one river: as it stands, whoever starts, or against any one dragon."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Protocol

from rd_widgets.common.text import Message
from rd_widgets.learning.plans.attempts import PlanAttempt, attempt
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.cards import slot_number
from rd_widgets.rules.events import Revealed


class Trial(Protocol):
    """Attempts are made one at a time, so that a caller can stop after code that ran away."""

    def __call__(
        self, plan: object, puzzle: Puzzle, *, once: bool = ...
    ) -> Iterator[PlanAttempt]: ...


def as_it_stands(plan: object, puzzle: Puzzle, *, once: bool = False) -> Iterator[PlanAttempt]:
    """One plain attempt."""
    yield attempt(plan, puzzle, once=once)


def whoever_starts(plan: object, puzzle: Puzzle, *, once: bool = False) -> Iterator[PlanAttempt]:
    """An attempt with each colour as the first player."""
    for colour in puzzle.position.seats:
        tried = attempt(plan, replace(puzzle, first=colour), once=once)
        yield replace(tried, label=Message("attempt.starts", colour=colour))


def any_one_dragon(plan: object, puzzle: Puzzle, *, once: bool = False) -> Iterator[PlanAttempt]:
    """An attempt with no dragon and, if that passes, one with each of its cards cancelled."""
    undisturbed = attempt(plan, puzzle, once=once)
    yield replace(undisturbed, label=Message("attempt.no_dragon"))
    for event in undisturbed.result.events if undisturbed.passed else ():
        if isinstance(event, Revealed) and event.cards[puzzle.you].name not in ("wait", "dragon"):
            slot = slot_number(event.round, event.slot)
            tried = attempt(plan, puzzle, once=once, cancelled_slot=slot)
            label = Message("attempt.dragon_in", round=event.round, slot=event.slot)
            yield replace(tried, label=label)


TRIALS: dict[str, Trial] = {
    "as_it_stands": as_it_stands,
    "whoever_starts": whoever_starts,
    "any_one_dragon": any_one_dragon,
}


def until_runaway(attempts: Iterable[PlanAttempt]) -> tuple[PlanAttempt, ...]:
    """The attempts up to the first that had to be stopped. Each more would cost as long again."""
    made = []
    for tried in attempts:
        made.append(tried)
        if tried.error and tried.error.mistake.is_runaway:
            break
    return tuple(made)


def survival(attempts: Iterable[PlanAttempt]) -> tuple[int, int]:
    """How many dragons a plan survived, and how many it met."""
    passes = [tried.passed for tried in attempts if tried.cancelled_slot]
    return sum(passes), len(passes)
