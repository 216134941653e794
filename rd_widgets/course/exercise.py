"""What every exercise has, and what marking one gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, NamedTuple

from rd_widgets.errors import RiverError
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import Call
from rd_widgets.phrases import quoted
from rd_widgets.plans.attempts import Attempt
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.rules.position import Position

if TYPE_CHECKING:
    from rd_widgets.course.searches import SearchTrace


class Case(NamedTuple):
    """One thing that was tried, as a row of a table."""

    tried: str
    wanted: str
    got: str
    passed: bool


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an answer did. The fields after `position` are the evidence that a widget shows."""

    passed: bool
    message: str
    mistake: str = ""  # a few words by which a class's failures are grouped
    position: Position | None = None  # where the first failed run stopped
    slip: CodeError | None = None
    attempts: tuple[Attempt, ...] = ()
    cases: tuple[Case, ...] = ()
    spreads: tuple["SearchTrace", ...] = ()
    call: Call | None = None  # the one to step through, when there is no river

    @classmethod
    def of_slip(cls, slip: CodeError) -> "Verdict":
        """The verdict on code that did not get as far as an answer."""
        return cls(False, str(slip), slip.kind, slip=slip)

    @classmethod
    def of_attempts(cls, attempts: Sequence[Attempt], praise: str) -> "Verdict":
        """A pass if every attempt passed, or else the story of the first that did not."""
        failed = next((tried for tried in attempts if not tried.passed), None)
        if failed is None:
            return cls(True, praise, attempts=tuple(attempts))
        message = f"{failed.label}. {failed.message}" if failed.label else failed.message
        position = failed.result.position
        return cls(False, message, failed.mistake, position, failed.slip, tuple(attempts))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Verdict {'passed' if self.passed else 'not yet'}: {self.message}>"

    def _ipython_display_(self) -> None:
        """Whatever gave this verdict has already shown it."""


@dataclass(frozen=True)
class Exercise(ABC):
    """One exercise. Its `name` is also the variable or function that holds a pupil's answer."""

    name: str
    title: str
    _: KW_ONLY
    lesson: int = 0  # the registry fills this in
    puzzle: Puzzle | None = None  # the river that it is about, if there is just one
    is_stretch: bool = False

    @abstractmethod
    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        """Judge an answer. Each of `seeds` adds a river or a case that the pupil has not seen."""

    def river(self, number: int = 1) -> Puzzle:
        """One of the rivers that a pupil can look at, counted from 1."""
        if self.puzzle is None:
            raise RiverError(f"The exercise {self.name} has no river.")
        if number != 1:
            raise RiverError(f"{self.name} has one river, so there is no river {quoted(number)}.")
        return self.puzzle

    def not_a_function(self) -> Verdict:
        """The verdict on a value where a function was asked for."""
        sentence = f"{self.name} must be a function. Start it with def {self.name}(...):"
        return Verdict(False, sentence, "not a function")
