"""A pupil's paper in a closed test. It says what has been answered, and never what is right."""

from typing import Any

from rd_widgets.common.markup import tag
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.hosting.joining.signed_in import class_changes, membership_of
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.views import ScreenView
from rd_widgets.widgets.base.controls import set_classes, write
from rd_widgets.widgets.missions.exercise_views import view_of
from rd_widgets.widgets.missions.prediction_view import ChoiceView
from rd_widgets.widgets.missions.screen_panel import ScreenPanel
from rd_widgets.widgets.work.bar import WorkBar

_MACROS = Macros(__name__)


class PaperPanel(ScreenPanel):
    """It opens at the question with this `name`, or else at the first with no answer."""

    def __init__(self, paper: Course, store: Store, name: str | None = None) -> None:
        super().__init__()
        self._paper, self._store, self._names = paper, store, list(paper.exercises)
        left = (each for each in self._names if not self._is_answered(each))
        self.exercise_name = name if name in self._names else next(left, self._names[0])
        self._heading = self.controls.html(css="rd-exercise-heading")
        self.listen(store.changes, self.follow_store)
        self.watch(class_changes, self._minutes_left)
        bar = WorkBar(
            self,
            store,
            self._heading,
            lambda: self.shown.tried,
            tells_objection=False,
            stays_in_a_test=True,
        )
        self.lay_out(bar.widget, self.prompt, self.screen)

    def refresh(self) -> None:
        set_classes(self, "rd-panel", "rd-missions")
        name, count = self.exercise_name, len(self._names)
        exercise, number = self._paper.exercises[name], self._names.index(name) + 1
        title = Message("tests.question", number=number, count=count)
        write(self._heading, tag("h2", title), tag("bdi", self._paper.title))
        if name not in self.views:
            self.views[name] = self._new_view(exercise)
        answered = {each: self._is_answered(each) for each in self._names}
        regions = {"header": _MACROS.header(answered, name, self._minutes_left())}
        if not isinstance(exercise, Prediction | WrittenAnswer):
            regions["steer"] = _MACROS.also_tried()
        self.show_view(self.views[name], regions, place=name)

    def receive(self, message: dict[str, Any]) -> None:
        self.take_typing(message, self._store)
        if message.get("action") == "open" or message.get("place") == self.exercise_name:
            self.press(message, {**self.shown.handlers(), "open": self._open, "next": self._next})

    def _open(self, name: str) -> None:
        self.exercise_name = self._paper.exercise(name).name

    def _next(self, _: str) -> None:
        names = self._names
        self.exercise_name = names[(names.index(self.exercise_name) + 1) % len(names)]

    def _minutes_left(self) -> int | None:
        """Of extra time."""
        set_work = membership.set_work if (membership := membership_of(self._store)) else ()
        return next((each.minutes_left for each in set_work if each.course == self._paper.id), None)

    def _is_answered(self, name: str) -> bool:
        attempts = self._store.progress.at(self._paper.progress_key(name)).attempts
        starter = self._paper.exercises[name].starter.strip()
        return any(each.text.strip() != starter for each in attempts)

    def _new_view(self, exercise: Exercise) -> ScreenView:
        if isinstance(exercise, Prediction):
            return ChoiceView(self._store, self._paper, exercise)
        return view_of(self._store, self._paper, exercise)
