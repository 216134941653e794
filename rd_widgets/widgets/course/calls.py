"""The functions that lessons call."""

import linecache
import sys

from IPython.display import display

from rd_widgets.course.crossings import Cards
from rd_widgets.course.exercise import Verdict
from rd_widgets.course.notebooks import is_starter
from rd_widgets.course.predictions import Prediction
from rd_widgets.course.registry import find_exercise, find_river
from rd_widgets.errors import RiverError
from rd_widgets.execution.sources import standalone
from rd_widgets.phrases import counted, listed
from rd_widgets.plans import trials
from rd_widgets.plans.attempts import attempt
from rd_widgets.progress.store import Store, current_store
from rd_widgets.puzzle.catalogue import PuzzleSource
from rd_widgets.widgets.course.checks import CheckPanel, TrialPanel
from rd_widgets.widgets.course.notes import explain_failed_cells
from rd_widgets.widgets.course.prediction import PredictionPanel
from rd_widgets.widgets.parts.browser_backup import backup_of
from rd_widgets.widgets.puzzle import PuzzlePanel

_IN_THE_NOTEBOOK = object()


def exercise(name: str) -> PuzzlePanel | PredictionPanel:
    """Open an exercise that is answered by clicking: a prediction, or cards to put in order."""
    match found := find_exercise(name):
        case Cards():
            return PuzzlePanel(found.river(), _lesson_store(), found.starter)
        case Prediction():
            return PredictionPanel(found, _lesson_store())
    raise RiverError(f'{name} is answered in Python. Write it, and then run rd.check("{name}").')


def check(name: str, answer: object = _IN_THE_NOTEBOOK) -> Verdict:
    """Check your variable or function of this name, show how it did, and save it.

    An `answer` that is given here is checked in its place, and is not saved.
    """
    found, caller, store = find_exercise(name), sys._getframe(1), _lesson_store()
    is_own = answer is _IN_THE_NOTEBOOK
    if is_own:
        if isinstance(found, Cards | Prediction):
            raise RiverError(f'{name} is answered by clicking. Run rd.exercise("{name}").')
        answer = caller.f_globals.get(name, answer)
    if answer is _IN_THE_NOTEBOOK:
        sentence = f"Python has nothing called {name}. Check its spelling, and run its cell."
        verdict, code = Verdict(False, sentence, "no answer"), ""
    else:
        # First, because running an answer can change the lists that it shares with its notebook.
        code = standalone(name, answer)
        verdict = found.mark(answer)
    # Running a fresh notebook from the top must not bury restored work under its starters.
    is_untouched = is_starter("".join(linecache.getlines(caller.f_code.co_filename)))
    if is_own and code and (verdict.passed or not is_untouched):
        store.save_exercise(name, code, passed=verdict.passed)
    display(CheckPanel(found, verdict, code, store.warning))  # type: ignore[no-untyped-call,unused-ignore]
    return verdict


def watch(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Replay a program, or a function of the view, on an exercise's river or on any puzzle."""
    tried = attempt(plan, find_river(river, number))
    return TrialPanel([tried], tried.message)


def whoever_starts(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Try a plan once with each colour as the first player, and show the outcomes side by side."""
    attempts = trials.until_runaway(trials.whoever_starts(plan, find_river(river, number)))
    wins = [tried.puzzle.first.title() for tried in attempts if tried.passed]
    summary = "Your plan fails, whoever starts."
    if len(wins) == len(attempts):
        summary = "Your plan works, whoever starts."
    elif wins:
        summary = f"A race: your plan works only when {listed(wins, 'or')} starts."
    return TrialPanel(attempts, summary)


def any_one_dragon(plan: object, river: PuzzleSource, number: int = 1) -> TrialPanel:
    """Cancel each of a plan's cards in turn, count what it survives, and replay what sinks it."""
    attempts = trials.until_runaway(trials.any_one_dragon(plan, find_river(river, number)))
    survived, met = trials.survival(attempts)
    summary = f"Your plan survives {survived} of {counted(met, 'dragon')}."
    return TrialPanel(attempts, summary if met else "Your plan fails even with no dragon.")


def _lesson_store() -> Store:
    """Set the notebook up for a lesson, whichever of its cells is the first to be run."""
    explain_failed_cells()
    return backup_of(current_store()).store
