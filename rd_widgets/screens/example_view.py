"""One of a lesson's examples, which can be changed and run. Nothing in it is saved."""

from typing import Any

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.learning.courses.examples import Example, case_for, picture_for, river_for
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.pictures import plain_river
from rd_widgets.learning.missions.session import MissionRunner
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.screens import views
from rd_widgets.screens.console_runs import ConsoleRuns
from rd_widgets.screens.film import Film
from rd_widgets.screens.river_films import Beginning, RiverFilms


class ExampleView(views.ScreenView):
    """`name` is that of its document. It has a `console` if it runs with a keyboard."""

    films: RiverFilms

    def __init__(self, course: Course, lesson: Lesson, example: Example, name: str) -> None:
        self._course, self._lesson, self.name = course, lesson, name
        self._open(example)

    def regions(self) -> views.Regions:
        return {"actions": views.run_button(), "verdict": self._notice()}

    def document(self) -> dict[str, Any]:
        return views.document(self.name, self._text)

    def film(self) -> Film:
        return self.console.film if self.console else super().film()

    def handlers(self) -> views.Handlers:
        return {
            **(self.console.handlers() if self.console else {}),
            "run": lambda _: self._run("play"),
            "step": lambda _: self._run("step"),
        }

    def take_text(self, text: str) -> None:
        self._text = text

    def change_language(self) -> None:
        super().change_language()
        if self.console:
            self.console.change_language()

    def _open(self, example: Example) -> None:
        self._text, self._fault = example.code, None
        try:
            river = river_for(example, self._course, self._lesson)
        except RiverError as error:  # the text must still be readable
            river, self._fault = None, error.reason
        self._offered = VOCABULARY if river else ()
        used = constructs_in(example.code)
        self.films = RiverFilms([river or plain_river()], used, shows_board=river is not None)
        case = None if river else case_for(example, self._lesson)
        self.console = ConsoleRuns(picture_for(example, self._lesson), case) if case else None

    def _run(self, begin: Beginning) -> None:
        if self.console:
            self.console.start_by_hand(self._text, begin)
            return
        trace = MissionRunner(self._text, self._offered).run(self.films.rivers[0]).trace
        self.films.load([trace], self._text, begin)

    def _notice(self) -> Markup:
        trace = self.films.trace
        if self._fault:
            return views.failure_notice(self._fault, None)
        if self.console and (notice := self.console.notice_by_hand()):
            return notice
        if trace and trace.error:
            return views.failure_notice(trace.error.message, trace.error)
        return views.notice(Message("screen.change_example" if trace else "screen.invite_example"))
