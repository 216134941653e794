"""Free play in the mission widget."""

from typing import Any

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.learning.work.scratch import free_play_editor
from rd_widgets.learning.work.store import Store
from rd_widgets.screens import views
from rd_widgets.screens.console_film import with_question
from rd_widgets.screens.film import Film
from rd_widgets.screens.frame import edit_tools
from rd_widgets.screens.river_films import Beginning, RiverFilms
from rd_widgets.screens.snippets import EVERY_CONSTRUCT
from rd_widgets.screens.tried import Tried
from rd_widgets.widgets.missions.free_play import FreePlay, find_river, sample_rivers

_MACROS = Macros(__name__)

FREE_PLAY = "free play"  # no exercise has a space in its name


class FreePlayView(views.ScreenView):
    """`river`, if there is one, comes first among some new ones."""

    films: RiverFilms
    _film: Film

    def __init__(self, store: Store, course: Course, river: MissionRiver | None) -> None:
        self._course = course
        self._editor = free_play_editor(store, course)
        self.tried = Tried(self._editor, self._editor.choose)
        self._samples = sample_rivers()
        self._play = FreePlay(river or self._samples[0])
        self.offer(river)

    def offer(self, river: MissionRiver | None) -> None:
        self.films = RiverFilms([river, *self._samples] if river else self._samples, VOCABULARY)
        self._open_river("0")

    def regions(self) -> views.Regions:
        return {
            "task": views.brief(Message("screen.about_free_play")),
            "tools": edit_tools(),
            "palette": views.palette((*VOCABULARY, *EVERY_CONSTRUCT)),
            "actions": _MACROS.actions(views.run_button()),
            "rivers": self.films.strip(),
            "verdict": self._notice(),
            "evidence": _MACROS.own_river(),
        }

    def document(self) -> dict[str, Any]:
        return views.document(FREE_PLAY, self._editor.text) | {"saved_as": self._editor.next_draft}

    def film(self) -> Film:
        return self._film

    def handlers(self) -> views.Handlers:
        return {
            **super().handlers(),
            "run": lambda _: self._run("play"),
            "step": lambda _: self._run("step"),
            "reset": lambda _: self._open_river(str(self.films.current)),
            "shuffle": lambda _: self._shuffle(),
            "find": self._find,
            "reply": self._reply,
        }

    def take_text(self, text: str) -> None:
        self._editor.text = text

    def save(self) -> None:
        self._editor.type(self._editor.text)

    def follow(self) -> None:
        self._editor.follow()

    def change_language(self) -> None:
        if self._film is self.films.film:  # nothing has run
            super().change_language()
            self._film = self.films.film
        else:
            self._show_run("end", 0)

    def _open_river(self, index: str) -> None:
        self.films.open(int(index))
        self._play.start_on(self.films.rivers[int(index)])
        self._film = self.films.film

    def _run(self, begin: Beginning) -> None:
        self._play.run(self._editor.text)
        self._show_run(begin, 0)

    def _reply(self, text: str) -> None:
        if self._play.question is not None:
            steps_shown = len(self._play.trace.steps)
            self._play.reply(text)
            self._show_run("play", max(0, steps_shown - 1))

    def _show_run(self, begin: Beginning, resume: int) -> None:
        play = self._play
        film = self.films.film_of(play.trace, play.text_run, begin) | {"resume": resume}
        self._film = film if play.question is None else with_question(film, play.question)

    def _shuffle(self) -> None:
        self._samples = sample_rivers()
        self.offer(None)

    def _find(self, written: str) -> None:
        if not written.strip():
            raise RiverError(Message("screen.no_river_given"))
        self.offer(find_river(written, self._course))

    def _notice(self) -> Markup:
        trace = self._play.trace
        if trace.error:
            return views.failure_notice(trace.error.message, trace.error)
        if self._play.question is not None:
            return views.waiting_notice()
        if not self._play.has_run:
            return html()
        puzzle = trace.river.puzzle
        if trace.end.position.pawns[puzzle.you] == puzzle.goal:
            return views.notice(Message("screen.free_arrived"), tone="good")
        return views.notice(Message("screen.free_ran"))
