"""One program under two sets of rules: how far the runs agree, and which switch parts them."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.runs import Result
from rd_widgets.rules.cards import Program, slot_number
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.position import Position
from rd_widgets.rules.switches import USUAL_RULES, differences


class RunStep(NamedTuple):
    """One thing that happens in a run. The last is its ending, which has no event."""

    after: Position
    slot: int  # counted as par is
    words: Message
    event: Event | None


class Parting(NamedTuple):
    """Both runs' `steps` end at the first that differs, if one does."""

    results: tuple[Result, Result]
    steps: tuple[tuple[RunStep, RunStep], ...]
    slot: int | None  # None if they never part
    causes: tuple[str, ...]  # the switches that part them


def find_parting(first: Puzzle, second: Puzzle, program: Program) -> Parting:
    """The two puzzles differ only in their rules."""
    one, other = first.run(program), second.run(program)
    shared = _shared_steps(one, other)
    steps = tuple(zip(_steps(one), _steps(other), strict=False))
    if shared == len(steps):
        return Parting((one, other), steps, None, ())
    changed = differences(first.rules, second.rules)
    causes = tuple(
        name
        for name in changed
        if _shared_steps(one, _with_switch_of(second, name, first).run(program)) == shared
    )
    slot = min(step.slot for step in steps[shared])
    return Parting((one, other), steps[: shared + 1], slot, causes or changed)


def _with_switch_of(source: Puzzle, name: str, puzzle: Puzzle) -> Puzzle:
    return puzzle.with_rules(puzzle.rules._asdict() | {name: getattr(source.rules, name)})


def _steps(result: Result) -> Iterator[RunStep]:
    slot = 0
    for event in result.events:
        if isinstance(event, Revealed):
            slot = slot_number(event.round, event.slot)
        else:
            yield RunStep(event.after, slot, narrate(event), event)
    yield RunStep(result.position, result.slots, result.reason, None)


def _shared_steps(one: Result, other: Result) -> int:
    pairs = zip(map(_effect, _steps(one)), map(_effect, _steps(other)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _effect(step: RunStep) -> object:
    """Another reason for the same waste, or another way to the same space, is no difference."""
    return step.slot, type(step.event), step.after._replace(rules=USUAL_RULES)
