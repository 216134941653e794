"""The prediction widget. Until an option is locked in, the answer is not even in the page."""

from functools import partial

from markupsafe import Markup

from rd_widgets.course.exercise import Verdict
from rd_widgets.course.predictions import Prediction
from rd_widgets.drawing.markup import html, tag
from rd_widgets.errors import RiverError
from rd_widgets.execution.sources import standalone
from rd_widgets.plans.view import PuzzleView
from rd_widgets.progress.record import ExerciseWork
from rd_widgets.progress.store import Store
from rd_widgets.widgets.controls import set_classes, show, write
from rd_widgets.widgets.course.attempts import AttemptsView, round_of_cards
from rd_widgets.widgets.course.panel import CoursePanel


class PredictionPanel(CoursePanel):
    """The first option to be locked in is saved, and stays through reruns and restarts."""

    def __init__(self, prediction: Prediction, store: Store) -> None:
        super().__init__()
        controls = self.controls
        self._prediction, self._store = prediction, store
        self._picked: str | None = None
        self._verdict: Verdict | None = None
        self._tries: AttemptsView | None = None
        self._options = {
            option: controls.button(option, partial(self._pick, option))
            for option in prediction.options
        }
        self._lock = controls.button("Lock in my prediction", self._lock_in, css="rd-primary")
        self._subject = controls.html(css="rd-subject")
        self._stage = controls.box(css="rd-column")
        self.lay_out(
            controls.html(tag("span", prediction.title, css="rd-title")),
            self._subject,
            controls.html(prediction.question, css="rd-question"),
            controls.box(*self._options.values(), self._lock),
            self.prompt,
            self._stage,
        )
        store.listeners.append(self.redraw)

    def refresh(self) -> None:
        prediction, locked = self._prediction, self._locked()
        if locked is None:
            if self._verdict is not None:  # the computer has been cleared for the next pupil
                self._picked = self._verdict = None
        elif self._verdict is None or locked != self._picked:
            self._picked, self._verdict = locked, prediction.mark(locked)
        verdict = self._verdict
        for option, button in self._options.items():
            button.disabled = verdict is not None
            set_classes(button, "rd-option", on=option == self._picked)
        show(self._lock, verdict is None)
        show(self._stage, verdict is not None)
        if verdict is None:
            write(self._subject, _subject(prediction))
            self.say("Choose an answer and lock it in. Then you will see what really happens.")
            return
        word = "✓ You were right. " if verdict.passed else "Not this time. "
        self.say(tag("b", word), verdict.message, tone="good" if verdict.passed else "")
        write(self._subject, "" if verdict.attempts else _subject(prediction))
        if verdict.attempts:
            self._tries = self._tries or AttemptsView(self, verdict.attempts)
            self._stage.children = [self._tries.widget]
            self._tries.show()

    def picture(self) -> str | None:
        puzzle = self._prediction.puzzle
        return PuzzleView(puzzle)._repr_svg_() if puzzle else None

    def close(self) -> None:
        if self.redraw in self._store.listeners:
            self._store.listeners.remove(self.redraw)
        super().close()

    def _locked(self) -> str | None:
        name = self._prediction.name
        code = self._store.progress.exercises.get(name, ExerciseWork()).code
        return next((each for each in self._options if standalone(name, each) == code), None)

    def _pick(self, option: str) -> None:
        if self._locked() is None:
            self._picked = option

    def _lock_in(self) -> None:
        if self._picked is None:
            raise RiverError("Choose an answer first. A guess is fine.")
        if self._locked() is None:
            name, passed = self._prediction.name, self._prediction.mark(self._picked).passed
            self._store.save_exercise(name, standalone(name, self._picked), passed=passed)
            self.redraw()
            if self._tries:
                self._tries.play()


def _subject(prediction: Prediction) -> Markup:
    """What the question is about: the code, or the river and its cards."""
    if (puzzle := prediction.puzzle) is None:
        return tag("pre", prediction.code)
    rounds = enumerate(puzzle.read(prediction.program), 1)
    cards = (round_of_cards(puzzle, number, cards) for number, cards in rounds)
    return html(Markup(PuzzleView(puzzle)._repr_svg_()), tag("div", *cards, css="rd-scripts"))
