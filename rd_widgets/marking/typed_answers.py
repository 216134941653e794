"""Marking a typed answer: a script is run by itself, and what it leaves is judged."""

from functools import partial
from typing import Any

from rd_widgets.course.contests import Contest
from rd_widgets.course.model import Course
from rd_widgets.course.verdict import Verdict
from rd_widgets.execution.code_errors import CodeFailedError
from rd_widgets.execution.guard import run_guarded, seeded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.runners import Runner, RunnerKind
from rd_widgets.execution.sources import run_source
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
        verdict = self._verdict(name, script)
        if verdict.error and verdict.error.mistake is Mistake.NOT_FINISHED:
            return Mark(None, Message("marking.not_finished"))
        return Mark.of(verdict, script)

    def _verdict(self, name: str, script: str) -> Verdict:
        namespace: dict[str, Any] = {"__name__": "__main__"}
        with seeded(0):
            if error := run_guarded(run_source, script, namespace, limits=None).error:
                return Verdict.of_error(error)
        if name not in namespace:
            return Verdict.failed(Mistake.NO_ANSWER, Message("marking.no_value", name=name))
        with seeded(0):
            return self._course.exercises[name].mark(namespace[name], UNSEEN_SEEDS)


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
