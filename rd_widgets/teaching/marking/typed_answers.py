"""Marking a typed answer: a script is run by itself, and what it leaves is judged."""

import ast
import codeop
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from rd_widgets.common.text import Message, sentences
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.guard import run_guarded, seeded, sleeping_with
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.runners import Runner, RunnerKind
from rd_widgets.execution.sources import remember_source
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.teaching.marking.marks import Mark

# Fixed, so that marking twice gives the same marks, and far from the seeds that lessons show.
UNSEEN_SEEDS = tuple(range(7001, 7006))
TIME_LIMIT = 10


class ScriptJudge:
    """What a marking runner keeps. It has the course before any pupil's time starts."""

    def __init__(self, course: Course, names: Sequence[str] = ()) -> None:
        """It prepares the exercises with these `names`, so that no pupil's copy of it has to."""
        self._course = course
        for name in names:
            course.exercises[name].prepare(UNSEEN_SEEDS)

    def mark(self, name: str, script: str) -> Mark:
        exercise = self._course.exercises[name]
        with without_pauses():
            verdict = self._verdict(name, script, UNSEEN_SEEDS)
            fails_later = not verdict.passed and verdict.cases and verdict.cases[0].passed
            is_unseen = fails_later and self._verdict(name, script, ()).passed
        if not verdict.passed and exercise.is_text and script.strip() == exercise.starter.strip():
            return Mark(None, Message("marking.starter_unchanged"))
        if verdict.cause is Mistake.NOT_FINISHED:
            return Mark(None, Message("marking.not_finished"), answer=script)
        mark = Mark.of(verdict, script)
        if isinstance(exercise, WrittenAnswer) and exercise.in_page and verdict.passed:
            return mark._replace(answer=_value_of(name, script).strip())
        if is_unseen:
            error = verdict.error.message if verdict.error else None
            return mark._replace(for_pupil=sentences(Message("slip.unseen_case"), error))
        return mark

    def _verdict(self, name: str, script: str, seeds: Sequence[int]) -> Verdict:
        exercise = self._course.exercises[name]
        if exercise.is_text:
            return exercise.mark(script, seeds)
        namespace: dict[str, Any] = {"__name__": "__main__", **exercise.given_names()}
        with seeded(0):
            error = _run_past_errors(script, namespace)
        verdict = Verdict.failed(Mistake.NO_ANSWER, Message("exercise.no_value", name=name))
        if name in namespace:
            with seeded(0):
                verdict = exercise.mark(namespace[name], seeds)
        return Verdict.of_error(error) if error and not verdict.passed else verdict


def _value_of(name: str, script: str) -> str:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    _run_past_errors(script, namespace)
    return str(namespace.get(name, script))


def _run_past_errors(script: str, namespace: dict[str, Any]) -> CodeError | None:
    """Go on after a statement fails, as a pupil does in a notebook. Returns the first error."""
    file = remember_source(script)
    tree = run_guarded(ast.parse, script, file, limits=None)
    # As in a notebook, an import from `__future__` holds for the statements after it.
    compile_next: Callable[..., Any] = codeop.Compile()

    def run(statement: ast.stmt) -> None:
        exec(compile_next(ast.Module([statement], []), file, "exec"), namespace)

    calls = [tree] if tree.error else [run_guarded(run, s, limits=None) for s in tree.value.body]
    return next((call.error for call in calls if call.error), None)


def without_pauses() -> AbstractContextManager[None]:
    """Nobody watches marking, so a `time.sleep` that a check would wait for takes no time."""
    return sleeping_with(lambda seconds: None)


def marking_runner(kind: RunnerKind, course: Course, names: Sequence[str] = ()) -> Runner:
    return kind(partial(ScriptJudge, course, names))


def mark_script(runner: Runner, course: Course, name: str, script: str, seconds: float) -> Mark:
    """The mark of one script, from a `marking_runner`. An accident is a failure like any other."""
    seconds *= course.exercises[name].time_factor
    try:
        return runner.call(ScriptJudge.mark, name, script, seconds=seconds)
    except CodeFailedError as failure:
        return Mark.of(Verdict.of_error(failure.error), script)
