"""What marking gives: a mark for each task and pupil, the totals and the commonest mistakes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rd_widgets.course.verdict import Verdict
from rd_widgets.marking.tasks import Task, TaskKind
from rd_widgets.rules.position import Position
from rd_widgets.text import Wording, say

_LONGEST_REASON = 600


class Mark(NamedTuple):
    """How one pupil did on one task. `passed` is None when there was nothing to mark."""

    passed: bool | None = None
    explanation: Wording = ""
    mistake_label: Wording = ""  # by which a class's failures are grouped
    stars: int = 0
    answer: str = ""  # notation or Python
    line: int = 0  # of the answer, where it went wrong
    position: Position | None = None  # where the run stopped
    faults: tuple[str, ...] = ()

    @classmethod
    def of(cls, verdict: Verdict, answer: str) -> "Mark":
        """The part of a verdict that a teacher sees."""
        if verdict.passed:
            return cls(True, verdict.reason)
        return cls(
            False,
            verdict.reason,
            verdict.mistake_label,
            answer=answer,
            line=verdict.error.lines[-1].number if verdict.error and verdict.error.lines else 0,
            position=verdict.position,
            faults=next((a.result.faults for a in verdict.attempts if not a.passed), ()),
        )

    @property
    def reason(self) -> str:
        return str(self.explanation)[:_LONGEST_REASON]

    @property
    def mistake(self) -> str:
        return str(self.mistake_label)


class Row(NamedTuple):
    """One pupil, with a mark for each task."""

    name: str
    marks: Sequence[Mark]
    files: Sequence[str]
    remarks: Sequence[Wording]  # what the teacher should look at

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.remarks))


class Total(NamedTuple):
    """How many tasks of one kind there are, and how many each pupil passed."""

    kind: TaskKind
    out_of: int
    passes: Sequence[int]

    @property
    def label(self) -> str:
        return say(f"marking.total_{self.kind}")


class SharedMistake(NamedTuple):
    """One kind of mistake on one task, and the rows of those who made it."""

    column: int
    task: Task
    label: Wording
    rows: Sequence[Row]


@dataclass(frozen=True, repr=False)
class ClassMarks:
    """A row for each pupil and a column for each task."""

    title: str
    tasks: Sequence[Task]
    rows: Sequence[Row]

    @property
    def totals(self) -> list[Total]:
        """One for each kind of task that was marked."""
        totals = []
        for kind in TaskKind:
            if columns := [at for at, task in enumerate(self.tasks) if task.kind is kind]:
                passes = [sum(bool(row.marks[at].passed) for at in columns) for row in self.rows]
                totals.append(Total(kind, len(columns), passes))
        return totals

    @property
    def mistakes(self) -> list[SharedMistake]:
        """The commonest first. A wrong prediction is part of learning, and no mistake."""
        made: dict[tuple[int, Wording], list[Row]] = defaultdict(list)
        for row in self.rows:
            for column, mark in enumerate(row.marks):
                if mark.passed is False and self.tasks[column].kind is not TaskKind.PREDICTION:
                    made[column, mark.mistake_label].append(row)
        found = [
            SharedMistake(at, self.tasks[at], label, rows) for (at, label), rows in made.items()
        ]
        return sorted(found, key=lambda each: (-len(each.rows), each.column, str(each.label)))
