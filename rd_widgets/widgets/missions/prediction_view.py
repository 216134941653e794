"""A prediction. Until an option is locked in, neither the answer nor the run is in the page."""

from typing import Any

from markupsafe import Markup

from rd_widgets.common.markup import tag, with_code
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises import console_paper
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.work.exercise_work import Guess
from rd_widgets.learning.work.store import Store
from rd_widgets.screens import views
from rd_widgets.screens.film import Film
from rd_widgets.screens.prediction_films import river_of, true_run
from rd_widgets.screens.river_films import Beginning
from rd_widgets.screens.ticks import tick
from rd_widgets.screens.tried import Tried

_MACROS = Macros(__name__, tick=tick, with_code=with_code)


class PredictionView(views.ScreenView):
    def __init__(self, store: Store, course: Course, prediction: Prediction) -> None:
        self._prediction, self._guess = prediction, Guess(store, course, prediction)
        self.tried = Tried(self._guess.editor, None, prediction)
        self._code = prediction.code.rstrip("\n")
        self._picked: str | None = None
        self._verdict: Verdict | None = None
        self._true_option: str | None = None
        self._run: Film | None = None
        self.films = river_of(prediction)
        self._reveal("end")

    def regions(self) -> views.Regions:
        prediction, folder = self._prediction, self._prediction.folder
        question = tag("div", markdown_html(prediction.question, folder), css="rd-asks")
        given = console_paper.given(prediction.case) if prediction.case else None
        regions = {
            "task": views.brief(markdown_html(prediction.brief, folder), given, question),
            "choices": _MACROS.choices(
                prediction.options, self._picked, self._true_option, self._verdict is not None
            ),
            "verdict": self._notice(),
        }
        if self._verdict is None:
            regions["actions"] = _MACROS.lock_button(self._picked)
        return regions

    def document(self) -> dict[str, Any]:
        name = self._prediction.name
        return views.document(name, self._code, read_only=True) if self._code else {}

    def film(self) -> Film:
        return self._run or super().film()

    def handlers(self) -> views.Handlers:
        return {"pick": self._pick, "lock": lambda _: self._lock_in()}

    def follow(self) -> None:
        if self._guess.locked != self._picked or self._verdict is None:
            self._reveal("play")

    def change_language(self) -> None:
        super().change_language()
        self._reveal("end")

    def _pick(self, option: str) -> None:
        if self._verdict is None and option in self._prediction.options:
            self._picked = option

    def _lock_in(self) -> None:
        if self._picked is not None:
            self._guess.lock_in(self._picked)
            self.follow()

    def _reveal(self, begin: Beginning) -> None:
        prediction, locked = self._prediction, self._guess.locked
        if locked is None:
            return
        self._picked, self._verdict = locked, prediction.mark(locked)
        self._true_option = next((id for id in prediction.options if prediction.mark(id)), None)
        self._run = true_run(prediction, begin)

    def _notice(self) -> Markup:
        if (verdict := self._verdict) is None:
            return views.notice(Message("screen.invite_prediction"))
        word = Message("screen.predicted_right" if verdict else "check.predicted_wrong")
        return views.notice(
            tag("b", word, " "),
            with_code(verdict.reason),
            tone="good" if verdict else "neutral",
            beside=views.next_button(),
        )


class ChoiceView(PredictionView):
    """In a closed test. Nothing is locked in, and so nothing is revealed."""

    def regions(self) -> views.Regions:
        words = Message("tests.choose" if self._picked is None else "tests.chosen")
        onwards = None if self._picked is None else views.next_button()
        notice = views.notice(words, tone="neutral", beside=onwards)
        return super().regions() | {"actions": Markup(), "verdict": notice}

    def _pick(self, option: str) -> None:
        if option in self._prediction.options:
            self._guess.editor.choose(option)

    def _lock_in(self) -> None:
        pass

    def _reveal(self, begin: Beginning) -> None:
        self._picked = next((each.text for each in self._guess.editor.work.attempts[::-1]), None)

    def follow(self) -> None:
        self._reveal("end")
