"""The functions that lessons call."""

import sys

from IPython.display import display

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.execution.runners import safest_runner
from rd_widgets.learning.answers.typed import typed_answer
from rd_widgets.learning.courses.bundled import CourseSource, default_course, load_course
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.plans import trials
from rd_widgets.learning.plans.attempts import attempt
from rd_widgets.learning.work.owners import STAMP, passes_at, stamp_of
from rd_widgets.learning.work.store import current_store
from rd_widgets.puzzles.catalogue import PuzzleSource
from rd_widgets.teaching.marking.checking import TriedScript, check_typed_answer
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.base.terminal import shown_in_scripts
from rd_widgets.widgets.checks.cell_runs import cell_runs, record_cell_runs
from rd_widgets.widgets.checks.checks import CheckPanel, TrialPanel
from rd_widgets.widgets.checks.clicked import clicked_panel
from rd_widgets.widgets.checks.failed_cells import watch_failed_cells
from rd_widgets.widgets.missions.check_panel import MissionCheckPanel
from rd_widgets.widgets.missions.course_panel import MissionPanel, has_own_view
from rd_widgets.widgets.work.checked_answer import CheckedAnswer
from rd_widgets.widgets.work.notebook_keeper import NotebookKeeper
from rd_widgets.widgets.work.notebook_link import keeper_of

_IN_THE_NOTEBOOK = object()


@shown_in_scripts
def exercise(name: str, *, course: CourseSource = None) -> Panel:
    """Open an exercise that is answered in a widget: a mission, a prediction, or cards to click.

    >>> rd.exercise("first_steps", course="first-python")
    To see this widget, run your code in a Jupyter notebook.
    """
    course = load_course(course)
    if has_own_view(found := course.exercise(name)):
        return MissionPanel(course, _lesson_keeper().store, exercise=found)
    if found.is_clicked:
        return clicked_panel(course, found, _lesson_keeper().store)
    raise RiverError(Message("check.needs_check", name=name))


def check(name: str, answer: object = _IN_THE_NOTEBOOK, *, course: CourseSource = None) -> Verdict:
    """Check your variable or function of this name, show how it did, and save it.

    An `answer` that is given here is checked in its place, and is not saved.

    It returns a verdict, which has `passed`, `message` and `mistake`.

    >>> total_width = 100
    >>> verdict = rd.check("total_width")
    Not yet. The gaps do not add up to 100. Measure each one with view.gap.
    >>> verdict.passed
    False
    """
    course = load_course(course)
    found, keeper = course.exercise(name), _lesson_keeper()
    if answer is not _IN_THE_NOTEBOOK:
        verdict = found.mark(answer)
        if isinstance(found, Mission) and isinstance(answer, str):
            display(MissionCheckPanel(found, answer, verdict))
            return verdict
        given = CheckedAnswer(keeper, course, name, cell="", is_given=True)
        display(CheckPanel(found, verdict, given, TriedScript("")))
        return verdict
    if not found.is_answered_in_a_cell:
        raise RiverError(Message("check.needs_exercise", name=name))
    caller = sys._getframe(1)
    # First, because running an answer can change the lists that it shares with its notebook.
    typed = typed_answer(course, name, cell_runs(caller), caller.f_globals)
    verdict, tried = check_typed_answer(course, name, typed, caller.f_globals, safest_runner())
    checked = CheckedAnswer(
        keeper,
        course,
        name,
        cell=typed.scripts.get(tried.script, typed.cell),
        typed=typed.cell,
        code=tried.script,
        passed=verdict.passed,
        warned=bool(tried.objection),
    )
    # Running a fresh notebook from the top must not bury restored work under its starters.
    if tried.script and (verdict.passed or not course.is_starter(typed.cell)):
        checked.save()
    progress = keeper.store.progress
    stamp = {} if checked.is_held else {STAMP: stamp_of(progress, passes_at(progress, [name]))}
    display(CheckPanel(found, verdict, checked, tried), metadata=stamp)
    return verdict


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


def _lesson_keeper() -> NotebookKeeper:
    """Set the notebook up for a lesson, whichever of its cells is the first to be run."""
    record_cell_runs()
    watch_failed_cells(keeper := keeper_of(current_store()))
    return keeper
