"""The functions that lessons call."""

import sys
from functools import partial

from IPython.display import display

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import encodable
from rd_widgets.common.text import Message
from rd_widgets.hosting.joining.signed_in import membership_of
from rd_widgets.learning.answers.typed import typed_answer
from rd_widgets.learning.courses.bundled import (
    CourseSource,
    default_course,
    load_course,
    name_in_calls,
)
from rd_widgets.learning.courses.check_calls import call_text
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.breaking import BreakExercise, as_choice
from rd_widgets.learning.exercises.named_function import NamedFunction
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.plans import trials
from rd_widgets.learning.plans.attempts import attempt
from rd_widgets.learning.work.attempts import Attempt
from rd_widgets.learning.work.exercise_work import editor_of, key_of
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.stamps import STAMP, stamp_of
from rd_widgets.learning.work.standing import runs_in
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.catalogue import PuzzleSource
from rd_widgets.teaching.marking.checking import TriedScript, check_typed_answer, judged
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.base.terminal import shown_in_scripts
from rd_widgets.widgets.checks.cell_runs import cell_runs, record_cell_runs
from rd_widgets.widgets.checks.checks import CheckPanel, TrialPanel
from rd_widgets.widgets.checks.clicked import clicked_panel
from rd_widgets.widgets.checks.failed_cells import watch_failed_cells
from rd_widgets.widgets.missions.check_panel import Checked, MissionCheckPanel
from rd_widgets.widgets.missions.course_panel import MissionPanel
from rd_widgets.widgets.work.link import link_of

_IN_THE_NOTEBOOK = object()


@shown_in_scripts
def exercise(name: str, *, course: CourseSource = None) -> Panel:
    """Open an exercise that is answered in a widget: a mission, a prediction, or cards to click.

    >>> rd.exercise("first_steps", course="first-python")
    To see this widget, run your code in a Jupyter notebook.
    """
    course = load_course(course)
    if (found := course.exercise(name)).has_own_view:
        return MissionPanel(course, _lesson_store(), exercise=found)
    if found.is_clicked:
        return clicked_panel(course, found, _lesson_store())
    raise RiverError(Message("check.needs_check", name=name, call=_call("check", name, course)))


def _call(function: str, name: str, course: Course) -> str:
    return call_text(function, name, name_in_calls(course))


def check(name: str, answer: object = _IN_THE_NOTEBOOK, *, course: CourseSource = None) -> Verdict:
    """Check your variable or function of this name, show how it did, and save it.

    An `answer` that is given here is checked in its place. It is saved if it is the text of code.

    It returns a verdict, which has `passed`, `message` and `mistake`.

    >>> total_width = 100
    >>> verdict = rd.check("total_width")
    Not yet. The gaps do not add up to 100. Measure each one with view.gap.
    >>> verdict.passed
    False
    """
    course = load_course(course)
    found, store = course.exercise(name), _lesson_store()
    if answer is not _IN_THE_NOTEBOOK:
        return _check_given(course, found, answer, store)
    if not found.is_answered_in_a_cell:
        raise RiverError(
            Message("check.needs_exercise", name=name, call=_call("exercise", name, course))
        )
    caller, cells = sys._getframe(1), link_of(store).cells
    # First, because running an answer can change the lists that it shares with its notebook.
    typed = typed_answer(course, name, cell_runs(caller), caller.f_globals)
    verdict, tried = check_typed_answer(course, name, typed, caller.f_globals)
    editor = cells.editor(course, name, typed.cell)
    editor.save_check(typed, tried, verdict)
    stamp = stamp_of(store.progress, editor.work)
    display(
        CheckPanel(found, verdict, tried, store, partial(cells.tried, editor)),
        metadata={STAMP: stamp},
    )
    return verdict


def _check_given(course: Course, found: Exercise, answer: object, store: Store) -> Verdict:
    if isinstance(found, BreakExercise):
        answer = as_choice(answer)
    takes_text = found.is_text or (isinstance(found, NamedFunction) and not found.in_page)
    if not (takes_text and isinstance(answer, str)):
        verdict = found.mark(answer)
        if membership_of(store):
            print(Message("joining.value_not_sent", name=found.name))
        unsaved = Message("tries.given", call=_call("check", found.name, course))
        display(CheckPanel(found, verdict, TriedScript(""), store, unsaved=unsaved))
        return verdict
    verdict = judged(found, answer)
    editor_of(store, course, found).run(encodable(answer), verdict.passed, verdict.reason)
    if isinstance(found, Checked):
        display(MissionCheckPanel(found, answer, verdict, store, key_of(course, found)))
    else:
        display(CheckPanel(found, verdict, TriedScript(""), store))
    return verdict


def attempts(name: str, *, course: CourseSource = None) -> list[Attempt]:
    """Your attempts at an exercise, oldest first. Each has its `text`, and says if it `passed`.

    >>> verdict = rd.check("first_steps", "print(1)", course="first-python")  # doctest: +ELLIPSIS
    Not yet. ...
    >>> [(each.text, each.passed) for each in rd.attempts("first_steps", course="first-python")]
    [('print(1)', False)]
    """
    course = load_course(course)
    found = course.exercise(name)
    return runs_in(current_store().progress.at(key_of(course, found)), found)


@shown_in_scripts
def watch(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Replay a program, or a function of the view, on an exercise's river or on any puzzle.

    >>> rd.watch([rd.move("A-west"), rd.move2("east")], "first-steps")
    Solved! You reached east in round 1, slot 2.
    """
    tried = attempt(plan, default_course().river(river, number))
    return TrialPanel([tried], tried.reason)


@shown_in_scripts
def whoever_starts(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Try a plan once with each colour as the first player, and show the outcomes side by side.

    >>> trial = rd.whoever_starts([rd.move("A-B"), rd.move2("east")], "race")
    >>> print(trial.summary)
    A race: your plan works only when Red starts.
    """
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


@shown_in_scripts
def any_one_dragon(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Cancel each of a plan's cards in turn, count what it survives, and replay what sinks it.

    >>> rd.any_one_dragon([rd.move("east"), rd.move2("east")], "last_step")
    Your plan survives 1 of 1 dragon.
    """
    attempts = trials.until_runaway(
        trials.any_one_dragon(plan, default_course().river(river, number))
    )
    survived, met = trials.survival(attempts)
    summary = Message("check.survives", survived=survived, met=met)
    return TrialPanel(attempts, summary if met else Message("check.fails_without_dragon"))


def _lesson_store() -> Store:
    """Set the notebook up for a lesson, whichever of its cells is the first to be run."""
    record_cell_runs()
    watch_failed_cells()
    link_of(store := current_store())
    return store
