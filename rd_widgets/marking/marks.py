"""What marking gives for one task, and for one pupil."""

from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.course.exercise import Verdict
from rd_widgets.rules.position import Position


class Mark(NamedTuple):
    """How one pupil did on one task. `passed` is None when there was nothing to mark."""

    passed: bool | None = None
    reason: str = ""
    mistake: str = ""  # a few words by which a class's failures are grouped
    stars: int = 0
    answer: str = ""  # notation or Python
    line: int = 0  # of the answer, where it went wrong
    position: Position | None = None  # where the run stopped
    faults: tuple[str, ...] = ()

    @classmethod
    def of(cls, verdict: Verdict, answer: str) -> "Mark":
        """The part of a verdict that a teacher sees."""
        if verdict.passed:
            return cls(True, verdict.message)
        return cls(
            False,
            verdict.message,
            verdict.mistake,
            answer=answer,
            line=verdict.slip.lines[-1].number if verdict.slip and verdict.slip.lines else 0,
            position=verdict.position,
            faults=next((a.result.faults for a in verdict.attempts if not a.passed), ()),
        )


class Row(NamedTuple):
    """One pupil, with a mark for each task."""

    name: str
    marks: Sequence[Mark]
    files: Sequence[str]
    notes: Sequence[str]  # what the teacher should look at
