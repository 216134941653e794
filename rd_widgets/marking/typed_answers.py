"""Marking a typed answer: a script is run by itself, and what it leaves is judged."""

import ast
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rd_widgets.course.contests import Contest
from rd_widgets.course.model import Course
from rd_widgets.course.verdict import Verdict
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.guard import ANSWER_LIMITS, run_guarded, seeded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.runners import Runner, RunnerKind
from rd_widgets.execution.sources import remember_source
from rd_widgets.marking.marks import Mark
from rd_widgets.text import Message

# Fixed, so that marking twice gives the same marks, and far from the seeds that lessons show.
UNSEEN_SEEDS = tuple(range(7001, 7006))
TIME_LIMIT = 10

_CONTEST_FACTOR = 6  # a bot plays dozens of whole games


class ScriptJudge:
    """What a marking runner keeps. It has the course before any pupil's time starts."""

    def __init__(self, course: Course) -> None:
        self._course = course

    def mark(self, name: str, script: str) -> Mark:
        with without_pauses():
            verdict = self._verdict(name, script)
        if verdict.error and verdict.error.mistake is Mistake.NOT_FINISHED:
            return Mark(None, Message("marking.not_finished"))
        return Mark.of(verdict, script)

    def _verdict(self, name: str, script: str) -> Verdict:
        exercise = self._course.exercises[name]
        if exercise.is_text:
            return exercise.mark(script, UNSEEN_SEEDS)
        namespace: dict[str, Any] = {"__name__": "__main__", **exercise.given_names()}
        with seeded(0):
            error = _run_past_errors(script, namespace)
        verdict = Verdict.failed(Mistake.NO_ANSWER, Message("marking.no_value", name=name))
        if name in namespace:
            with seeded(0):
                verdict = exercise.mark(namespace[name], UNSEEN_SEEDS)
        return Verdict.of_error(error) if error and not verdict.passed else verdict


def _run_past_errors(script: str, namespace: dict[str, Any]) -> CodeError | None:
    """Go on after a statement fails, as a pupil does in a notebook. Returns the first error."""
    file = remember_source(script)
    tree = run_guarded(ast.parse, script, file, limits=None)

    def run(statement: ast.stmt) -> None:
        exec(compile(ast.Module([statement], []), file, "exec"), namespace)

    calls = [tree] if tree.error else [run_guarded(run, s, limits=None) for s in tree.value.body]
    return next((call.error for call in calls if call.error), None)


@contextmanager
def without_pauses() -> Iterator[None]:
    """Nobody watches marking, so a `time.sleep` that a check would wait for takes no time."""
    real_sleep = time.sleep

    def sleep(seconds: float) -> None:
        real_sleep(seconds if seconds > ANSWER_LIMITS.wait_seconds else 0)

    time.sleep = sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        time.sleep = real_sleep


def marking_runner(kind: RunnerKind, course: Course) -> Runner:
    return kind(partial(ScriptJudge, course))


def mark_script(runner: Runner, course: Course, name: str, script: str, seconds: float) -> Mark:
    """The mark of one script, from a `marking_runner`. An accident is a failure like any other."""
    if isinstance(course.exercises[name], Contest):
        seconds *= _CONTEST_FACTOR
    try:
        return runner.call(ScriptJudge.mark, name, script, seconds=seconds)
    except CodeFailedError as failure:
        return Mark.of(Verdict.of_error(failure.error), script)
