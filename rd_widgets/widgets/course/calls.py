"""The functions that lessons call."""

import linecache
import sys

from IPython.display import display

from rd_widgets.course.bundled import CourseSource, default_course, load_course
from rd_widgets.course.crossings import CardPuzzle
from rd_widgets.course.predictions import Prediction
from rd_widgets.course.verdict import Verdict
from rd_widgets.editing.checked_answer import CheckedAnswer
from rd_widgets.errors import RiverError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.standalone import standalone
from rd_widgets.plans import trials
from rd_widgets.plans.attempts import attempt
from rd_widgets.progress.store import Store, current_store
from rd_widgets.puzzle.catalogue import PuzzleSource
from rd_widgets.text import Message
from rd_widgets.widgets.course.checks import CheckPanel, TrialPanel
from rd_widgets.widgets.course.notes import explain_failed_cells
from rd_widgets.widgets.course.prediction import PredictionPanel
from rd_widgets.widgets.missions.course_panel import MissionPanel, has_own_view
from rd_widgets.widgets.notebook_link import keeper_of
from rd_widgets.widgets.panel import Panel
from rd_widgets.widgets.puzzle import PuzzlePanel
from rd_widgets.widgets.saved_code import offer_saved_code_after_errors

_IN_THE_NOTEBOOK = object()


def exercise(name: str, *, course: CourseSource = None) -> Panel:
    """Open an exercise that is answered in a widget: a mission, a prediction, or cards to click."""
    course = load_course(course)
    match found := course.exercise(name):
        case _ if has_own_view(found):
            return MissionPanel(course, _lesson_store(), exercise=found)
        case CardPuzzle():
            return PuzzlePanel(found.river(), _lesson_store(), found.starter)
        case Prediction():
            return PredictionPanel(course, found, _lesson_store())
    raise RiverError(Message("check.needs_check", name=name))


def check(name: str, answer: object = _IN_THE_NOTEBOOK, *, course: CourseSource = None) -> Verdict:
    """Check your variable or function of this name, show how it did, and save it.

    An `answer` that is given here is checked in its place, and is not saved.
    """
    course = load_course(course)
    found, caller, store = course.exercise(name), sys._getframe(1), _lesson_store()
    is_own = answer is _IN_THE_NOTEBOOK
    if is_own:
        if isinstance(found, CardPuzzle | Prediction):
            raise RiverError(Message("check.needs_exercise", name=name))
        answer = caller.f_globals.get(name, answer)
    if answer is _IN_THE_NOTEBOOK:
        verdict, code = Verdict.failed(Mistake.NO_ANSWER, Message("check.no_answer", name=name)), ""
    else:
        # First, because running an answer can change the lists that it shares with its notebook.
        code = standalone(name, answer)
        verdict = found.mark(answer)
    cell = "".join(linecache.getlines(caller.f_code.co_filename)).rstrip()
    checked = CheckedAnswer(
        keeper_of(store), course, name, cell=cell, code=code, passed=verdict.passed
    )
    # Running a fresh notebook from the top must not bury restored work under its starters.
    if is_own and code and (verdict.passed or not course.is_starter(cell)):
        checked.save()
    display(CheckPanel(found, verdict, code, checked))
    return verdict


def watch(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Replay a program, or a function of the view, on an exercise's river or on any puzzle."""
    tried = attempt(plan, default_course().river(river, number))
    return TrialPanel([tried], tried.reason)


def whoever_starts(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Try a plan once with each colour as the first player, and show the outcomes side by side."""
    attempts = trials.until_runaway(
        trials.whoever_starts(plan, default_course().river(river, number))
    )
    wins = [Message(f"colour.{tried.puzzle.first}") for tried in attempts if tried.passed]
    summary = Message("check.always_fails")
    if len(wins) == len(attempts):
        summary = Message("check.always_works")
    elif wins:
        summary = Message("check.race", colours=wins)
    return TrialPanel(attempts, summary)


def any_one_dragon(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Cancel each of a plan's cards in turn, count what it survives, and replay what sinks it."""
    attempts = trials.until_runaway(
        trials.any_one_dragon(plan, default_course().river(river, number))
    )
    survived, met = trials.survival(attempts)
    summary = Message("check.survives", survived=survived, met=met)
    return TrialPanel(attempts, summary if met else Message("check.fails_without_dragon"))


def _lesson_store() -> Store:
    """Set the notebook up for a lesson, whichever of its cells is the first to be run."""
    explain_failed_cells()
    offer_saved_code_after_errors(store := current_store())
    return store
