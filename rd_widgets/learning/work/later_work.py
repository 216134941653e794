"""The part of some progress that was added after an earlier state of it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rd_widgets.learning.work.record import ExerciseWork, Progress, PuzzleWork, Work


def work_since(before: Progress, now: Progress) -> Progress:
    """With no name or ids. Running what was saved already adds nothing."""
    return Progress(
        puzzles=_added(before.puzzles, now.puzzles, _added_to_puzzle),
        exercises=_added(before.exercises, now.exercises, _added_to_exercise),
        predictions=_added(before.predictions, now.predictions, lambda old, new: None),
    )


def _added(
    before: Mapping[str, Work], now: Mapping[str, Work], part: Callable[[Work, Work], Work | None]
) -> dict[str, Work]:
    parts = {key: part(before[key], work) if key in before else work for key, work in now.items()}
    return {key: work for key, work in parts.items() if work}


def _added_to_puzzle(old: PuzzleWork, new: PuzzleWork) -> PuzzleWork | None:
    if new.draft == old.draft:
        new = replace(new, draft="", drafted_at=0)
    if new.solution == old.solution:
        new = replace(new, solution="", slots=0, stars=0, cards_before_solution=0)
    if (new.hints, new.cards_given) == (old.hints, old.cards_given):
        new = replace(new, hints=0, cards_given=0)
    return new if new.draft or new.solution or new.hints else None


def _added_to_exercise(old: ExerciseWork, new: ExerciseWork) -> ExerciseWork | None:
    known = old.code, old.passed_code
    if new.code in known:
        new = replace(new, code="", saved_at=0, cell="")
    if new.passed_code in known:
        new = ExerciseWork(new.code, new.saved_at, cell=new.cell)
    elif not new.code:
        new = replace(new, code=new.passed_code, saved_at=new.passed_at, cell=new.passed_cell)
    return new if new.code else None
