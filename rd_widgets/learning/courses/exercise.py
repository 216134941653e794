"""What every kind of exercise has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.courses.verdict import Verdict
from rd_widgets.puzzles.model import Puzzle

Tier = Literal["support", "core", "stretch"]


@dataclass(frozen=True)
class Exercise(ABC):
    """One exercise. Its `name` is also the variable or function that holds a pupil's answer."""

    kind: ClassVar[str] = "function"
    is_text: ClassVar[bool] = False  # whether `mark` takes what was typed, rather than its value

    name: str
    title: str
    _: KW_ONLY
    puzzle: Puzzle | None = None  # the river that it is about, if there is just one
    is_stretch: bool = False
    is_support: bool = False
    brief: str = ""  # in Markdown
    starter: str = ""
    hints: tuple[str, ...] = ()  # in Markdown
    concepts: tuple[str, ...] = ()
    answer: str | None = None  # from a course folder. A pupil's copy has none.
    shortcuts: tuple[str, ...] = ()  # answers that must fail

    @property
    def tier(self) -> Tier:
        return "stretch" if self.is_stretch else "support" if self.is_support else "core"

    @abstractmethod
    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        """Judge an answer. Each of `seeds` adds a river or a case that the pupil has not seen."""

    def passes_unseen(self, answer: object, seeds: Sequence[int]) -> bool:
        """Whether an answer that passes what the pupil sees also passes with these `seeds`."""
        return self.mark(answer, seeds).passed

    def prepare(self, seeds: Sequence[int]) -> None:  # noqa: B027 - most kinds have nothing to do
        """Work out now, and keep, whatever `mark` will need for every answer."""

    def given_names(self) -> dict[str, Any]:
        """What the text of an answer can use with no import."""
        return {}

    def river(self, number: int = 1) -> Puzzle:
        """One of the rivers that a pupil can look at, counted from 1."""
        if self.puzzle is None:
            raise RiverError(Message("exercise.no_river", name=self.name))
        if number != 1:
            raise RiverError(Message("exercise.one_river", name=self.name, number=quoted(number)))
        return self.puzzle

    def check_river_number(self, number: object, count: int) -> None:
        if not isinstance(number, int) or not 1 <= number <= count:
            name, wanted = self.name, quoted(number)
            raise RiverError(
                Message("exercise.no_such_river", name=name, count=count, number=wanted)
            )

    def not_a_function(self) -> Verdict:
        """The verdict on a value where a function was asked for."""
        reason = Message("exercise.not_a_function", name=self.name)
        return Verdict.failed(Mistake.NOT_A_FUNCTION, reason)


class BrokenExerciseError(RiverError):
    """The teacher's own answer fails, so nothing can be compared with it."""

    def __init__(self, name: str, cause: Wording) -> None:
        super().__init__(Message("exercise.broken", name=name, cause=cause))
        self.cause = cause

    def verdict(self) -> Verdict:
        return Verdict.failed(Mistake.BROKEN_EXERCISE, self.reason)


def river_label(number: int, seen: int) -> Message:
    """What a river is called, when pupils have `seen` so many."""
    return (
        Message("attempt.river", number=number) if number <= seen else Message("attempt.new_river")
    )
