"""What marking an answer gives: passed or not, why, and the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rd_widgets.common.text import Message, Wording
from rd_widgets.common.text.user_text import printable_lines
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import Call
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.console.judging import JudgedRun
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.learning.plans.attempts import PlanAttempt
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.rules.position import Position


class Case(NamedTuple):
    """One thing that was tried, as a row of a table."""

    tried: Wording
    wanted: Wording
    got: Wording
    passed: bool
    is_seen: bool = True


class SearchTrace(NamedTuple):
    """One search of one river: the places whose neighbours it asked for, in that order."""

    puzzle: Puzzle
    label: Wording
    visits: tuple[str, ...]
    networkx_visits: tuple[str, ...]  # by its own breadth-first search
    call: Call
    error: CodeError | None


class StateSearchTrace(NamedTuple):
    """One search of a puzzle's states: the way to each whose actions it asked for, in order."""

    puzzle: Puzzle
    label: Wording
    opened: tuple[str, ...]
    call: Call
    error: CodeError | None


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an answer did. From `error` to `runs` is the evidence that a widget shows."""

    passed: bool
    reason: Wording
    mistake_label: Wording = ""  # by which a class's failures are grouped
    position: Position | None = None  # where the first failed run stopped
    error: CodeError | None = None
    attempts: tuple[PlanAttempt, ...] = ()
    cases: tuple[Case, ...] = ()
    searches: tuple[SearchTrace, ...] = ()
    state_searches: tuple[StateSearchTrace, ...] = ()
    call: Call | None = None  # the one to step through, when there is no river
    traces: tuple[Trace, ...] = ()  # a mission's runs, up to the first that had to be stopped
    runs: tuple[JudgedRun, ...] = ()  # likewise, of a program that asks and prints
    cause: Mistake | None = None  # of a failure. A wrong prediction has none.

    @classmethod
    def failed(cls, mistake: Mistake, reason: Wording, **evidence: Any) -> "Verdict":
        return cls(False, reason, mistake.label, cause=mistake, **evidence)

    @classmethod
    def of_error(cls, error: CodeError, where: Wording = "", **evidence: Any) -> "Verdict":
        """The verdict on code that went wrong. `where` names the river or the case."""
        reason = _labelled(where, error.message)
        return cls(False, reason, error.label, error=error, cause=error.mistake, **evidence)

    @classmethod
    def of_attempts(cls, attempts: Sequence[PlanAttempt], praise: Wording) -> "Verdict":
        """A pass if every attempt passed, or else the story of the first that did not."""
        failed = next((tried for tried in attempts if not tried.passed), None)
        if failed is None:
            return cls(True, praise, attempts=tuple(attempts))
        reason, position = _labelled(failed.label, failed.reason), failed.result.position
        evidence = position, failed.error, tuple(attempts)
        return cls(False, reason, failed.mistake_label, *evidence, cause=failed.mistake)

    @classmethod
    def of_traces(cls, traces: Sequence[Trace], praise: Wording) -> "Verdict":
        """A pass if every run passed, or else the story of the first that did not."""
        for trace in traces:
            if trace.error:
                is_everywhere = all(other.error == trace.error for other in traces)
                where = "" if is_everywhere else trace.label
                position = trace.last_position
                return cls.of_error(trace.error, where, position=position, traces=tuple(traces))
        return cls(True, praise, traces=tuple(traces))

    @property
    def message(self) -> str:
        """How it went, in a sentence or two."""
        return str(self.reason)

    @property
    def mistake(self) -> str:
        """The kind of mistake, in a few words. It is empty for a pass."""
        return str(self.mistake_label)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """Short, since a prompt prints it under the words of the check."""
        return f"Verdict(passed={self.passed})"

    @property
    def in_full(self) -> Message:
        """Whether it passed, and why."""
        id = "exercise.verdict_passed" if self.passed else "exercise.verdict_failed"
        return Message(id, reason=self.reason)

    def __str__(self) -> str:
        return printable_lines(str(self.in_full))

    def _ipython_display_(self) -> None:
        """Whatever gave this verdict has already shown it."""


def _labelled(label: Wording, reason: Wording) -> Wording:
    return Message("attempt.labelled", label=label, reason=reason) if label else reason
