"""Attempts at one exercise. Which comes after which is never a question for a clock.

Each attempt has a `writer`, which is one editor in one sitting, and a `number` that is higher than
any that its writer had seen. `follows` has the highest number of each writer that led up to it, so
the order still holds when the attempts in between have been dropped.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Annotated

from rd_widgets.common.json_shapes import Within

Count = Annotated[int, Within(0, 1e12)]
Timestamp = Annotated[float, Within(0, 1e12)]  # seconds since 1970

# Of those attempts that `kept` may drop.
MOST_OLD_ATTEMPTS = 20
MOST_OLD_LETTERS = 40_000


@dataclass(frozen=True, order=True)
class Help:
    """What a pupil has been given."""

    hints: Count = 0
    lines: bool = False  # of the answer, to put in order
    model: bool = False  # the model answer

    def merge(self, other: "Help") -> "Help":
        return Help(
            max(self.hints, other.hints), self.lines | other.lines, self.model | other.model
        )

    def __bool__(self) -> bool:
        return bool(self.hints or self.lines or self.model)


@dataclass(frozen=True)
class Attempt:
    """A `text`, and whether it `passed`. That is None for a draft, which was never run."""

    writer: str
    number: Count
    text: str = ""  # Python that runs by itself, cards, words, or the id of an option
    follows: Mapping[str, Count] = field(default_factory=dict, repr=False)
    passed: bool | None = None
    verdict: str = field(default="", repr=False)  # as it was on the screen
    version: str = field(default="", repr=False)  # of the exercise; "" if that is not known
    cell: str = field(default="", repr=False)  # as it was typed, if it was typed in a notebook
    warned: bool = field(default=False, repr=False)  # that marking would fail it
    help: Help = field(default=Help(), repr=False)  # so far
    runs: Count = field(default=0, repr=False)  # so far
    at: Timestamp = field(default=0, repr=False)  # only to be shown

    @property
    def is_draft(self) -> bool:
        return self.passed is None

    @property
    def order(self) -> tuple[int, int, float, str]:
        """It sorts after all that it follows. Older formats have no number, but only a time."""
        return self.number, len(self.follows), 0 if self.number else self.at, self.writer

    @property
    def history(self) -> dict[str, int]:
        """What an attempt that goes on from this one `follows`."""
        return {**self.follows, self.writer: self.number}

    def is_in(self, history: Mapping[str, int]) -> bool:
        return history.get(self.writer, -1) >= self.number

    def follows_all(self, history: Mapping[str, int]) -> bool:
        return all(self.follows.get(writer, -1) >= number for writer, number in history.items())


def joined(histories: Iterable[Mapping[str, int]]) -> dict[str, int]:
    # In order of number, so that each writer's highest is the one that stays.
    return dict(
        sorted((pair for each in histories for pair in each.items()), key=lambda p: p[::-1])
    )


def latest_of(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Those that no other follows. Only a file that was changed by hand can have none."""
    followed = joined(each.follows for each in attempts)
    return [each for each in attempts if not each.is_in(followed)] or list(attempts[-1:])


def kept(attempts: Sequence[Attempt]) -> tuple[Attempt, ...]:
    """Each once, oldest first, and no more than the rule on size allows.

    A draft goes when its own writer has typed on. The latest attempts, the passes and the first
    runs, which first predictions are, always stay. So do the newest of the others.
    """
    if len(attempts) < 2:  # as for most exercises in a progress code, and a class has many
        return tuple(attempts)
    by_id = {(each.writer, each.number): each for each in sorted(attempts, key=_fullness)}
    last = joined({writer: number} for writer, number in by_id)
    left = (
        each for each in by_id.values() if not each.is_draft or each.number == last[each.writer]
    )
    ordered = sorted(left, key=lambda each: each.order)
    safe = {id(each) for each in latest_of(ordered)}
    safe |= {id(each) for each in ordered if each.passed or not (each.follows or each.is_draft)}
    others = [each for each in reversed(ordered) if id(each) not in safe][:MOST_OLD_ATTEMPTS]
    sizes = accumulate(len(each.text) + len(each.cell) for each in others)
    safe |= {id(each) for each, size in zip(others, sizes, strict=True) if size <= MOST_OLD_LETTERS}
    return tuple(each for each in ordered if id(each) in safe)


def _fullness(attempt: Attempt) -> tuple[object, ...]:
    """Which of two copies of one attempt stays. That in a progress code has less in it."""
    a = attempt
    return bool(a.passed), not a.warned, a.cell, a.verdict, a.at, a.text, sorted(a.follows.items())
