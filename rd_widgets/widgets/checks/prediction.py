"""The prediction widget. Until an option is locked in, the answer is not even in the page."""

from functools import cache, partial

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.plans.view import PuzzleView
from rd_widgets.learning.work.exercise_work import Guess
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.tried import Tried
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.checks.attempts import AttemptsView, round_of_cards
from rd_widgets.widgets.checks.panel import CoursePanel
from rd_widgets.widgets.work.bar import WorkBar


class PredictionPanel(CoursePanel):
    """The first option to be locked in is saved, and stays through reruns and restarts."""

    def __init__(self, course: Course, prediction: Prediction, store: Store) -> None:
        super().__init__()
        controls = self.controls
        self._prediction, self._guess = prediction, Guess(store, course, prediction)
        self._picked: str | None = None
        self._verdict_on = cache(prediction.mark)
        self._replay: AttemptsView | None = None
        self._options = {
            id: controls.button(words, partial(self._pick, id))
            for id, words in prediction.options.items()
        }
        self._lock = controls.button(Message("check.lock_in"), self._lock_in, css="rd-primary")
        self._subject = controls.html(css="rd-subject")
        self._stage = controls.box(css="rd-column")
        self.watch(store.changes, lambda: self._guess.locked)
        title = controls.html(lambda: tag("span", prediction.title, css="rd-title"))
        self.lay_out(
            WorkBar(self, store, title, lambda: Tried(self._guess.editor, None, prediction)).widget,
            self._subject,
            controls.html(prediction.question, css="rd-question"),
            controls.box(*self._options.values(), self._lock),
            self.prompt,
            self._stage,
        )

    def refresh(self) -> None:
        prediction, locked = self._prediction, self._guess.locked
        for id, button in self._options.items():
            button.disabled = locked is not None
            set_classes(button, "rd-option", on=id == (locked or self._picked))
        show(self._lock, locked is None)
        show(self._stage, locked is not None)
        if locked is None:
            write(self._subject, _subject(prediction))
            self.show_prompt(Message("check.choose"))
            return
        verdict = self._verdict_on(locked)
        word = Message("check.predicted_right" if verdict.passed else "check.predicted_wrong")
        self.show_prompt(tag("b", word, " "), verdict.reason, tone="good" if verdict.passed else "")
        write(self._subject, "" if verdict.attempts else _subject(prediction))
        if verdict.attempts:
            self._replay = self._replay or AttemptsView(self, verdict.attempts)
            self._stage.children = [self._replay.widget]
            self._replay.show()

    def picture(self) -> str | None:
        puzzle = self._prediction.puzzle
        return PuzzleView(puzzle)._repr_svg_() if puzzle else None

    def _pick(self, id: str) -> None:
        self._picked = id

    def _lock_in(self) -> None:
        if self._guess.locked is not None:
            return
        if self._picked is None:
            raise RiverError(Message("check.choose_first"))
        self._guess.lock_in(self._picked)
        self.redraw()
        if self._replay:
            self._replay.play()


def _subject(prediction: Prediction) -> Markup:
    """What the question is about: the code, or the river and its cards."""
    if (puzzle := prediction.puzzle) is None:
        return tag("pre", prediction.code)
    rounds = enumerate(puzzle.read(prediction.program), 1)
    cards = (round_of_cards(puzzle, number, cards) for number, cards in rounds)
    return html(Markup(PuzzleView(puzzle)._repr_svg_()), tag("div", *cards, css="rd-scripts"))
