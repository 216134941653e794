"""Marking a typed answer: a script is run by itself, and what it gives is judged."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache, partial

from rd_widgets.common import host
from rd_widgets.common.errors import RiverError
from rd_widgets.common.progress_bar import ShowProgress
from rd_widgets.common.text import Message, sentences
from rd_widgets.execution.asking import seeded
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.explaining.diagnosis import diagnose
from rd_widgets.execution.guard import noting_variables, run_timed
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.places import SandboxError, WorkMeter
from rd_widgets.execution.scripts import run_cells
from rd_widgets.learning.courses.lending import lent_by
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.teaching.marking.marks import Mark

# Fixed, so that marking twice gives the same marks, and far from the seeds that lessons show.
UNSEEN_SEEDS = tuple(range(7001, 7006))
TIME_LIMIT = 10


def place_for(
    course: Course,
    seconds: float,
    trust: bool = False,
    progress: bool | ShowProgress = True,
    meter: WorkMeter | None = None,
) -> AbstractContextManager[None]:
    """Within this, a course's answers run in the sandbox unless they are trusted."""
    if trust:
        return nullcontext()
    if host.runs_in_browser():
        raise RiverError(Message("isolation.not_in_browser"))
    from rd_widgets.execution.sandbox.scope import sandboxed

    return sandboxed(seconds, lent_by(course), progress, meter)


@lru_cache(maxsize=1024)
def prepare_to_mark(course: Course, name: str, time_limit: float, trust: bool = False) -> None:
    """What the model answer gives is kept, so it must be worked out with all of the time."""
    with place_for(course, time_limit, trust, progress=False):
        course.exercises[name].prepare(UNSEEN_SEEDS)


def mark_script(
    course: Course,
    name: str,
    script: str,
    seconds: float = TIME_LIMIT,
    *,
    trust: bool = False,
    meter: WorkMeter | None = None,
) -> Mark:
    """The mark of one hand-in's script. Any thread may ask, if the script is not trusted."""
    exercise = course.exercises[name]
    seconds, old_name = seconds * exercise.time_factor, course.old_names.get(name, "")
    with place_for(course, seconds, trust, meter=meter), noting_variables(False):
        if trust:
            call = run_timed(_mark, exercise, script, old_name, seconds=seconds)
            return Mark.of(Verdict.of_error(call.error), script) if call.error else call.value
        try:
            return _mark(exercise, script, old_name)
        except SandboxError:
            raise
        except Exception as error:  # no value, however strange, may stop a class's marking
            return Mark.of(Verdict.of_error(diagnose(error, lambda frame: False)), script)


def judge_script(
    exercise: Exercise, script: str, seeds: Sequence[int] = UNSEEN_SEEDS, old_name: str = ""
) -> tuple[Verdict, object]:
    """The verdict with its evidence, and the answer that was judged. Call it within `place_for`.

    An answer that was written before the exercise was renamed has its `old_name`.
    """
    if exercise.is_text:
        return exercise.mark(script, seeds), script
    judge = partial(_run_and_judged, exercise, seeds, old_name)
    verdict, answer = judge(script)
    return exercise.advised(verdict, script, lambda text: judge(text)[0]), answer


def _run_and_judged(
    exercise: Exercise, seeds: Sequence[int], old_name: str, script: str
) -> tuple[Verdict, object]:
    variables, error, _ = run_cells([script], exercise.given_names(), past_errors=True)
    try:
        is_from_before = old_name and exercise.name not in variables
        answer = variables[old_name if is_from_before else exercise.name]
    except KeyError:
        answer, reason = None, Message("exercise.no_value", name=exercise.name)
        verdict = Verdict.failed(Mistake.NO_ANSWER, reason)
    except CodeFailedError as failure:
        answer, verdict = None, Verdict.of_error(failure.error)
    else:
        with seeded(0):
            verdict = exercise.mark_value(answer, seeds)
    return Verdict.of_error(error) if error and not verdict.passed else verdict, answer


def _mark(exercise: Exercise, script: str, old_name: str) -> Mark:
    verdict, answer = judge_script(exercise, script, old_name=old_name)
    if not verdict.passed and exercise.is_text and script.strip() == exercise.starter.strip():
        return Mark(None, Message("marking.starter_unchanged"))
    if verdict.cause is Mistake.NOT_FINISHED:
        return Mark(None, Message("marking.not_finished"), answer=script)
    mark = Mark.of(verdict, script)
    if isinstance(exercise, WrittenAnswer) and exercise.in_page and verdict.passed:
        return mark._replace(answer=str(answer).strip())
    if next((not case.is_seen for case in verdict.cases if not case.passed), False):
        return mark._replace(for_pupil=_without_the_case(verdict.error))
    return mark


def _without_the_case(error: CodeError | None) -> Message:
    """An error's own words may hold an unseen case, by accident or by design."""
    if not error or not (error.mistake.is_refusal or error.mistake.is_runaway):
        return Message("slip.unseen_case")
    stop = error._replace(reason=Message("slip.unseen_error", kind=error.mistake.label))
    return sentences(Message("slip.unseen_case"), stop.message)
