"""Proving an exercise: its answer passes, and its starter and shortcuts do not."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.learning.courses.exercise import BrokenExerciseError, Exercise
from rd_widgets.learning.courses.folder_functions import FolderFunction, FolderPlan, NamedFunction
from rd_widgets.learning.courses.missions import Mission
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.courses.predictions import Prediction
from rd_widgets.learning.courses.questions import FolderPrediction
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.trace import CommandPlayed, Trace
from rd_widgets.learning.plans.attempts import attempt

# More than marking uses, so that a recipe's rare rivers turn up here and not in a pupil's mark.
PROOF_SEEDS = tuple(range(7001, 7021))


class Proof(NamedTuple):
    """What trying an exercise showed."""

    faults: tuple[Wording, ...]  # each is a reason not to hand it out
    fixed_list_passes: bool  # the answer's commands on one river, written out, pass on all seen
    uses: frozenset[str]  # the constructs and commands in its answer, starter and code


def prove(exercise: Exercise, seeds: Sequence[int] = PROOF_SEEDS) -> Proof:
    """Try an exercise. This runs the teacher's code, under the same guard as a pupil's."""
    try:
        faults = tuple(_faults(exercise, seeds))
        is_fixed = not faults and _fixed_list_passes(exercise)
    except RiverError as error:  # a river that cannot be built
        faults, is_fixed = (error.reason,), False
    return Proof(faults, is_fixed, frozenset(_uses(exercise)))


def not_yet_taught(course: Course, name: str, proof: Proof) -> list[str]:
    """What an exercise uses before its course teaches it. With no `teaches`, that is nothing."""
    if not any(lesson.teaches for lesson in course.lessons):
        return []
    return sorted(proof.uses - course.taught_by(course.lesson_of(name)))


def _faults(exercise: Exercise, seeds: Sequence[int]) -> Iterator[Wording]:
    if isinstance(exercise, FolderPrediction):
        yield from _prediction_faults(exercise)
    if exercise.kind in ("prediction", "written"):
        return
    if exercise.answer is None:
        if isinstance(exercise, Mission | NamedFunction):
            yield Message("proof.no_answer")
    elif isinstance(exercise, FolderFunction) and (fault := _function_fault(exercise)):
        yield fault
    elif not (verdict := exercise.mark(exercise.answer, seeds)):
        yield Message("proof.answer_fails", cause=verdict.reason)
    if exercise.starter and exercise.mark(exercise.starter):
        yield Message("proof.starter_passes")
    for number, shortcut in enumerate(exercise.shortcuts, 1):
        verdict = exercise.mark(shortcut)
        if verdict.passed:
            yield Message("proof.shortcut_passes", number=number)
        elif verdict.traces and not any(trace.steps for trace in verdict.traces):
            yield Message("proof.shortcut_never_runs", number=number, cause=verdict.reason)


def _function_fault(function: FolderFunction) -> Wording | None:
    """Its answer gives what is expected, so it would pass whatever it gave."""
    try:
        values = function.expected_values((*function.cases, *function.unseen))
    except BrokenExerciseError as broken:
        return Message("proof.answer_fails", cause=broken.cause)
    return Message("proof.returns_nothing") if all(each is None for each in values) else None


def _prediction_faults(prediction: FolderPrediction) -> Iterator[Wording]:
    try:
        truth = prediction.truth()
    except BrokenExerciseError as broken:
        yield broken.cause
        return
    if prediction.answer not in (None, truth):
        yield Message("proof.other_truth", truth=quoted(truth), answer=quoted(prediction.answer))
    if prediction.river_set:
        prediction.river()


def _fixed_list_passes(exercise: Exercise) -> bool:
    if exercise.answer is None:
        return False
    if isinstance(exercise, FolderPlan):
        attempts = exercise.mark(exercise.answer).attempts
        programs = {str(tried.program) for tried in attempts}
        return any(all(attempt(each, a.puzzle).passed for a in attempts) for each in programs)
    if isinstance(exercise, Mission) and not exercise.allows_fixed_list:
        lists = {_written_out(exercise.run(exercise.answer, river)) for river in exercise.rivers}
        return any(exercise.mark(text).passed for text in lists)
    return False


def _written_out(trace: Trace) -> str:
    commands = [step.action.text for step in trace.steps if isinstance(step.action, CommandPlayed)]
    return "\n".join([*commands, *(f"print({line!r})" for line in trace.printed.splitlines())])


def _uses(exercise: Exercise) -> Iterator[str]:
    if isinstance(exercise, Prediction):
        yield from constructs_in(exercise.code)
    elif exercise.kind not in ("written", "puzzle"):
        yield from constructs_in(exercise.answer or "")
        yield from constructs_in(exercise.starter)
