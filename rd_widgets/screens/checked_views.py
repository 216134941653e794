"""A program that has been judged: its runs and the verdict, beside its code."""

from typing import Any

from rd_widgets.common.files import encodable
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.kinds.program import ProgramExercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.screens import views
from rd_widgets.screens.console_runs import runs_of
from rd_widgets.screens.film import Film
from rd_widgets.screens.river_films import RiverFilms, mission_films


class CheckedMissionView(views.ScreenView):
    films: RiverFilms

    def __init__(self, mission: Mission, text: str, verdict: Verdict) -> None:
        self._verdict = verdict
        self._document = views.document(mission.name, encodable(text), read_only=True)
        self.films = mission_films(mission)
        self.films.load(verdict.traces, self._document["text"])

    def regions(self) -> views.Regions:
        notice = views.verdict_notice(self._verdict, self.films.trace)
        return {"rivers": self.films.strip(), "verdict": notice}

    def document(self) -> dict[str, Any]:
        return self._document


class CheckedProgramView(views.ScreenView):
    def __init__(self, program: ProgramExercise, text: str, verdict: Verdict) -> None:
        self._verdict, self._runs = verdict, runs_of(program)
        self._document = views.document(program.name, encodable(text), read_only=True)
        self._runs.load(verdict, self._document["text"], "play")

    def regions(self) -> views.Regions:
        notice = views.verdict_notice(self._runs.of_open_case(self._verdict), None)
        return {"rivers": self._runs.tabs(), "verdict": notice}

    def document(self) -> dict[str, Any]:
        return self._document

    def film(self) -> Film:
        return self._runs.film

    def handlers(self) -> views.Handlers:
        return self._runs.handlers()

    def change_language(self) -> None:
        self._runs.change_language()
