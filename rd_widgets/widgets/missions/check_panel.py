"""What `rd.check` shows for a whole program: its run and the verdict, beside the code."""

from typing import Any

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.learning.exercises.kinds.breaking import BreakExercise
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.kinds.program import ProgramExercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.work.store import Store
from rd_widgets.screens import views
from rd_widgets.screens.checked_views import CheckedMissionView, CheckedProgramView
from rd_widgets.screens.film import Film
from rd_widgets.widgets.base.controls import set_classes
from rd_widgets.widgets.missions.break_view import film_of_choice
from rd_widgets.widgets.missions.screen_panel import ScreenPanel
from rd_widgets.widgets.work.bar import WorkBar


class _CheckedChoiceView(views.ScreenView):
    def __init__(self, exercise: BreakExercise, text: str, verdict: Verdict) -> None:
        self._verdict, program = verdict, exercise.hunt.program
        self._document = views.document(exercise.name, program, read_only=True)
        self._film = film_of_choice(exercise, text, verdict, "play", program)

    def regions(self) -> views.Regions:
        return {"verdict": views.verdict_notice(self._verdict, None)}

    def document(self) -> dict[str, Any]:
        return self._document

    def film(self) -> Film:
        return self._film


Checked = Mission | ProgramExercise | BreakExercise


def _view_of(exercise: Checked, text: str, verdict: Verdict) -> views.ScreenView:
    if isinstance(exercise, Mission):
        return CheckedMissionView(exercise, text, verdict)
    if isinstance(exercise, BreakExercise):
        return _CheckedChoiceView(exercise, text, verdict)
    return CheckedProgramView(exercise, text, verdict)


class MissionCheckPanel(ScreenPanel):
    """The `verdict` on a text, which is saved under `key`."""

    def __init__(
        self, exercise: Checked, text: str, verdict: Verdict, store: Store, key: str
    ) -> None:
        super().__init__()
        self._view = _view_of(exercise, text, verdict)
        self._verdict = verdict
        heading = self.controls.html(lambda: tag("h2", exercise.title), css="rd-exercise-heading")
        set_classes(self, "rd-panel", "rd-missions", "rd-checked")
        self.lay_out(WorkBar(self, store, heading, key=key).widget, self.prompt, self.screen)

    def refresh(self) -> None:
        self.show_view(self._view, {})

    def in_words(self) -> Message:
        return self._verdict.in_full

    def receive(self, message: dict[str, Any]) -> None:
        self.press(message, self._view.handlers())
