"""What marking gives: a mark for each task and pupil, and the totals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rd_widgets.common.text import Message, Wording, say
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.console.cases import ConsoleLine
from rd_widgets.learning.console.screens import cut_short
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.missions.stops import RunStop, stop_of
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.learning.work.attempts import Help
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.position import Position
from rd_widgets.teaching.marking.tasks import Task, TaskKind

_LONGEST_REASON = 600

Arrow = tuple[tuple[float, float], float]  # where it starts, and its angle
Shown = tuple[ConsoleLine, ...]


class Mark(NamedTuple):
    """How one pupil did on one task. `passed` is None when there was nothing to mark."""

    passed: bool | None = None
    explanation: Wording = ""
    mistake_label: Wording = ""  # by which a class's failures are grouped
    stars: int = 0
    answer: str = ""  # notation, Python, a written answer or the id of an option
    line: int = 0  # of the answer, where it went wrong
    position: Position | None = None  # where the run stopped
    faults: tuple[str, ...] = ()
    arrow: Arrow | None = None  # the way that a mission's pawn faced there
    cause: Mistake | None = None
    for_pupil: Wording = ""  # in place of the explanation, which may give an unseen case away
    is_set: bool = True  # if not, any work is extra and is in no total
    is_changed: bool = False  # by the teacher
    help: Help = Help()  # before the first pass, or so far
    runs: int = 0  # likewise
    screens: tuple[Shown, ...] = ()  # in the first case that failed: what is wanted, and what came
    stops: tuple[RunStop, ...] = ()  # on each of a mission's rivers that was tried

    @classmethod
    def of(cls, verdict: Verdict, answer: str) -> "Mark":
        """The part of a verdict that a teacher sees."""
        stops = tuple(map(stop_of, verdict.traces))
        if verdict.passed:
            return cls(True, verdict.reason, answer=answer, stops=stops)
        faults = [tried.result.faults for tried in verdict.attempts if not tried.passed]
        trace = next((trace for trace in verdict.traces if not trace.passed), None)
        never_ran = verdict.error and verdict.error.is_syntax_error
        return cls(
            False,
            verdict.reason,
            verdict.mistake_label,
            answer=answer,
            line=verdict.error.lines[-1].number if verdict.error and verdict.error.lines else 0,
            position=None if never_ran else verdict.position,
            faults=trace.faults if trace else next(iter(faults), ()),
            arrow=_last_arrow(trace) if trace else None,
            cause=verdict.cause,
            screens=() if never_ran else _screens(verdict),
            stops=stops,
        )

    @property
    def reason(self) -> str:
        english = str(self.explanation)  # it can be translated, unless it has to be cut
        return english if len(english) <= _LONGEST_REASON else english[:_LONGEST_REASON]

    @property
    def pupils_reason(self) -> str:
        return str(self.for_pupil) or self.reason

    @property
    def mistake(self) -> str:
        return str(self.mistake_label)

    @property
    def effort(self) -> str:
        """The runs and the help, such as "5 runs, 2 hints"."""
        parts = (
            self.runs and say("marking.took_runs", count=self.runs),
            self.help.hints and say("marking.took_hints", count=self.help.hints),
            self.help.lines and say("marking.took_lines"),
            self.help.model and say("marking.took_model"),
        )
        return ", ".join(part for part in parts if part)


def _screens(verdict: Verdict) -> tuple[Shown, ...]:
    failed = next((run for run in verdict.runs if run.error and run.wanted.lines), None)
    return (cut_short(failed.wanted.lines), cut_short(failed.got.lines)) if failed else ()


def _last_arrow(trace: Trace) -> Arrow:
    has_fallen = trace.last_position != trace.end.position
    heading = trace.after(len(trace.steps) - has_fallen).heading
    across, down = trace.river.arrow(heading)
    return trace.last_position.board.points[heading.front], math.atan2(down, across)


class Change(NamedTuple):
    """A mark that the teacher typed."""

    cell: str
    answer: str  # a digest of the answer that it was meant for, if that is known


class Edits(NamedTuple):
    """All that the teacher typed into one row of the spreadsheet."""

    comment: str = ""
    changes: Mapping[str, Change] = FrozenDict()  # by heading
    own_cells: Mapping[str, str] = FrozenDict()  # by the heading of a column that they added


class Row(NamedTuple):
    """One pupil, with a mark for each task."""

    name: str
    marks: Sequence[Mark]  # with the teacher's changes
    files: Sequence[str]
    remarks: Sequence[Wording]  # what the teacher should look at
    given: Sequence[Mark]  # as marking gave them
    own_name: str  # for the slip
    group: str
    evidence: frozenset[str]  # digests by which the row is known again if its name changes
    is_missing: bool  # on the roster, with no hand-in
    is_unmatched: bool  # not on the roster, if there is one
    is_stray: bool  # only files that are no work and nobody's, such as a photo
    has_unread_files: bool
    edits: Edits = Edits()

    @property
    def notes(self) -> list[str]:
        missing = [Message("roster.nothing_handed_in")] if self.is_missing else []
        return list(map(str, (*missing, *self.remarks)))

    @property
    def comment(self) -> str:
        return self.edits.comment

    @property
    def gets_a_slip(self) -> bool:
        return not self.is_stray or bool(self.comment or self.edits.changes)


class Total(NamedTuple):
    """How many tasks of one kind there are, and how many each pupil was set and passed."""

    kind: TaskKind
    out_of: int
    passes: Sequence[int]
    set_counts: Sequence[int]

    @property
    def label(self) -> str:
        return say(f"marking.total_{self.kind}")

    @property
    def is_same_for_all(self) -> bool:
        return set(self.set_counts) == {self.out_of}


@dataclass(repr=False, eq=False)
class ClassMarks:
    """A row for each pupil and a column for each task."""

    title: str
    course: Course
    tasks: Sequence[Task]
    rows: Sequence[Row]
    remarks: Sequence[Wording] = ()  # on the whole class

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.remarks))

    def required_of(self, row: Row) -> set[int]:
        """The columns that a pupil's own score counts: those set, less what they see as extras."""
        set_tasks = {at: task for at, task in enumerate(self.tasks) if row.marks[at].is_set}
        lessons = self.course.only({task.name for task in set_tasks.values()}).lessons
        extras = {each for lesson in lessons for each in lesson.extras}
        return {at for at, task in set_tasks.items() if task.exercise not in extras}

    @property
    def totals(self) -> list[Total]:
        """One for each kind of task that was set. Extras count only as support or stretch."""
        totals, required = [], list(map(self.required_of, self.rows))
        for kind in TaskKind:
            columns = [at for at, task in enumerate(self.tasks) if task.kind is kind]
            is_tier = kind in (TaskKind.SUPPORT, TaskKind.STRETCH)
            counted = [
                [at for at in columns if (row.marks[at].is_set if is_tier else at in own)]
                for row, own in zip(self.rows, required, strict=True)
            ]
            passes = [
                sum(bool(row.marks[at].passed) for at in own)
                for row, own in zip(self.rows, counted, strict=True)
            ]
            if out_of := len(set().union(*counted)):
                totals.append(Total(kind, out_of, passes, list(map(len, counted))))
        return totals
