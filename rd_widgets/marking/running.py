"""Running a typed answer. All of this happens in a worker's process, never in the teacher's."""

import builtins
import traceback
from typing import Any, NoReturn

from rd_widgets.course.exercise import Verdict
from rd_widgets.course.functions import seeded
from rd_widgets.course.registry import exercises
from rd_widgets.errors import RiverError
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.sources import SourceLine, run_source
from rd_widgets.marking.marks import Mark

# Fixed, so that marking twice gives the same marks, and far from the seeds that lessons show.
UNSEEN_SEEDS = tuple(range(7001, 7006))

_LONGEST_REASON = 600


def warm_up() -> None:
    """Load the course, so that this does not count against a pupil's time."""
    exercises()
    builtins.input = _no_input


def run_answer(name: str, script: str) -> Mark:
    """Run a script, and judge what it leaves under the exercise's name."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    try:
        with seeded(0):
            run_source(script, namespace)
    except (Exception, SystemExit) as error:
        verdict = Verdict.of_slip(_slip(error, namespace))
    else:
        verdict = _judge(name, namespace)
    if verdict.mistake == code_errors.NOT_FINISHED:
        return Mark(None, "The three dots have not all been filled in.")
    return Mark.of(verdict, script)._replace(reason=verdict.message[:_LONGEST_REASON])


def _judge(name: str, namespace: dict[str, Any]) -> Verdict:
    if name not in namespace:
        return Verdict(False, f"This code never gives {name} a value.", "no answer")
    with seeded(0):
        return exercises()[name].mark(namespace[name], UNSEEN_SEEDS)


def _slip(error: BaseException, namespace: dict[str, Any]) -> CodeError:
    own = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is namespace]
    if isinstance(error, SyntaxError):
        line = SourceLine(error.filename or "", error.lineno or 1)
        return CodeError("syntax error", f"Python cannot read this: {error.msg}.", (line,))
    if "ellipsis" in str(error).casefold():
        return code_errors.blank_left()
    lines = tuple(SourceLine(frame.f_code.co_filename, number) for frame, number in own[-1:])
    return CodeError(*code_errors.translate(error, own[-1][0] if own else None), lines)


def _no_input(*_: object) -> NoReturn:
    raise RiverError("Nobody is there to answer input().")
