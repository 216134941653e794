"""Progress of format 2, which had one latest text and one pass for each exercise."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace

from rd_widgets.learning.work.attempts import Attempt, Help, Timestamp
from rd_widgets.learning.work.record import Progress, PuzzleWork, Work


@dataclass(frozen=True)
class PuzzleWork2(PuzzleWork):
    draft: str = ""
    drafted_at: Timestamp = 0


@dataclass(frozen=True)
class ExerciseWork2:
    code: str = ""
    saved_at: Timestamp = 0
    passed_code: str = ""
    passed_at: Timestamp = 0
    cell: str = ""
    passed_cell: str = ""
    passed_with_warning: bool = False


@dataclass(frozen=True)
class Prediction2:
    option: str = ""
    locked_at: Timestamp = 0


@dataclass(frozen=True)
class Progress2:
    puzzles: Mapping[str, PuzzleWork2]
    exercises: Mapping[str, ExerciseWork2]
    predictions: Mapping[str, Prediction2]
    ids: frozenset[str]
    name: str = ""
    named_at: Timestamp = 0
    former_names: frozenset[str] = field(default_factory=frozenset)


def upgraded(old: Progress2) -> Progress:
    work = Progress.of(*_work_in(old)).work
    return Progress(old.name, old.named_at, work, old.ids, old.former_names)


def _work_in(old: Progress2) -> Iterator[Work]:
    for key, clicked in old.puzzles.items():
        solution = replace(_attempt(clicked.solution, clicked.drafted_at), passed=True)
        has_draft = clicked.drafted_at or clicked.draft
        draft = _attempt(clicked.draft, clicked.drafted_at) if has_draft else None
        puzzle = PuzzleWork(*(getattr(clicked, each.name) for each in fields(PuzzleWork)))
        yield Work(key, _in_order(solution, draft), Help(clicked.hints), puzzle=puzzle)
    for key, typed in old.exercises.items():
        passed = _attempt(typed.passed_code, typed.passed_at, typed.passed_cell)
        passed = replace(passed, passed=True, warned=typed.passed_with_warning)
        latest = replace(_attempt(typed.code, typed.saved_at, typed.cell), passed=False)
        yield Work(key, _in_order(passed, latest if typed.saved_at or typed.code else None))
    for key, locked in old.predictions.items():
        guess = replace(_attempt(locked.option, locked.locked_at), passed=False)
        yield Work(key, (guess,), is_prediction=True)


def _attempt(text: str, at: float, cell: str = "") -> Attempt:
    """Its writer comes from its text, so every copy of an old file gives the same attempt."""
    writer = hashlib.sha256(f"{text}\0{cell}".encode()).hexdigest()[:8]
    return Attempt(writer, 0, text, cell=cell, at=at)


def _in_order(passed: Attempt, latest: Attempt | None) -> tuple[Attempt, ...]:
    if not passed.text:
        return (latest,) if latest else ()
    if latest is None or latest.writer == passed.writer:
        return (passed,)
    return passed, replace(latest, follows=passed.history)
