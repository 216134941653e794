"""The mission maker's editor for the answer or the starter, with the board that pupils will see."""

from typing import Any

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import html
from rd_widgets.common.text import Message
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.teaching.authoring.mission_draft import MissionDraft
from rd_widgets.teaching.authoring.proof import PROOF_SEEDS
from rd_widgets.widgets.missions import views
from rd_widgets.widgets.missions.river_films import Beginning, mission_films
from rd_widgets.widgets.missions.screen import edit_tools
from rd_widgets.widgets.missions.snippets import EVERY_CONSTRUCT

ANSWER, STARTER = "answer", "starter"


class CodeView(views.ScreenView):
    """One `key` of a draft, on the rivers that the draft has now."""

    def __init__(self, draft: MissionDraft, key: str) -> None:
        self._draft, self._key = draft, key
        self._text = draft.table.code(key)
        self._verdict: Verdict | None = None
        self._lack: RiverError | None = None
        self._offered: tuple[str, ...] = ()
        try:
            mission = draft.mission()
            self._offered, self.films = mission.offered, mission_films(mission)
        except RiverError as error:
            self._lack = error

    def regions(self) -> views.Regions:
        return {
            "tools": edit_tools(),
            "palette": views.palette({*self._offered, *EVERY_CONSTRUCT}),
            "actions": views.run_button(),
            "rivers": self.films.strip() if self.films else html(),
            "verdict": self._notice(),
        }

    def document(self) -> dict[str, Any]:
        return views.document(self._key, self._text)

    def handlers(self) -> views.Handlers:
        runs = {"run": lambda _: self._run("play"), "step": lambda _: self._run("step")}
        return {**super().handlers(), **runs}

    def take_text(self, text: str) -> None:
        self._text = text
        if text.strip("\n").rstrip() != self._draft.table.code(self._key):
            self._draft.set(self._key, text.strip() and f"{text.rstrip()}\n")

    def _run(self, begin: Beginning) -> None:
        mission = self._draft.mission()
        self._verdict = mission.mark(self._text, PROOF_SEEDS if self._key == ANSWER else ())
        self.films, self._lack = self.films or mission_films(mission), None
        self.films.load(self._verdict.traces, self._text, begin)

    def _notice(self) -> Markup:
        verdict = self._verdict
        if self._lack:
            return views.notice(self._lack.reason, tone="neutral")
        if verdict is None:
            return views.notice(Message(f"maker.invite_{self._key}"))
        if self._key == ANSWER:
            return views.verdict_notice(verdict, self.films.trace if self.films else None)
        if verdict.passed:
            return views.notice(Message("maker.starter_passes"), tone="bad")
        return views.notice(Message("maker.starter_fails", verdict=verdict.reason), tone="good")
