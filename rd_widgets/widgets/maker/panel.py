"""The mission maker: words, rivers, an answer and a starter, saved into a course folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rd_widgets.common.files import FileInTheWayError, PathLike, encodable, given_path
from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.teaching.authoring.mission_draft import MissionDraft, mission_names
from rd_widgets.teaching.authoring.review import review
from rd_widgets.widgets.base.controls import self_labelled, set_classes, set_options, show, write
from rd_widgets.widgets.base.terminal import shown_in_scripts
from rd_widgets.widgets.maker.code_view import ANSWER, STARTER, CodeView
from rd_widgets.widgets.maker.rivers_page import RiversPage
from rd_widgets.widgets.maker.words_page import WordsPage
from rd_widgets.widgets.missions.screen_panel import ScreenPanel
from rd_widgets.widgets.missions.views import ScreenView
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.parts.question import QuestionView

_WORDS, _RIVERS = "words", "rivers"
_NEW = ""

# By folder and name. Running a cell again closes its widget, and must not cost the work in it.
_left_unsaved: dict[tuple[Path, str], MissionDraft] = {}


@shown_in_scripts
def make_mission(folder: PathLike, name: str | None = None) -> "MakerPanel":
    """Make a mission in a course folder, or change the one called `name`, with no file to edit.

    >>> course = rd.new_course("my-course")
    >>> rd.make_mission("my-course", "bridge_the_gaps")
    To see this widget, run your code in a Jupyter notebook.
    """
    return MakerPanel(given_path(folder).absolute(), name)


class MakerPanel(ScreenPanel):
    """Nothing is written until Save is pressed."""

    def __init__(self, folder: Path, name: str | None) -> None:
        unsaved = _left_unsaved.pop((folder, name or _NEW), None)
        self._draft = unsaved or MissionDraft(folder, name)
        self._first_opened = name or _NEW
        super().__init__()
        controls = self.controls
        self._openings = 0  # so that text on its way from the browser never lands in another
        self._page = _WORDS
        self._views: dict[str, CodeView] = {}
        self._question: Question | None = None
        self._report: tuple[Wording, str] | None = None  # on the last save, with its tone
        self._words = WordsPage(controls, lambda: self._draft)
        self._rivers = RiversPage(controls, lambda: self._draft)
        self._tabs = {
            page: controls.button(Message(f"maker.tab_{page}"), partial(self._turn_to, page))
            for page in (_WORDS, _RIVERS, ANSWER, STARTER)
        }
        self._missions = controls.dropdown(Message("maker.mission"), {}, self._ask_to_open)
        self._state = controls.html(css="rd-note")
        self._asking = QuestionView(controls)
        self._outcome = controls.html()
        self._code = controls.box(self.screen, css="rd-column")
        save = controls.button(Message("maker.save"), self._save, css="rd-primary")
        top = controls.box(
            controls.box(*self._tabs.values(), css="rd-row rd-tabs"),
            self._state,
            self._missions,
            save,
            css="rd-row rd-maker-top",
        )
        set_classes(self, "rd-panel", "rd-missions", "rd-maker")
        notices = self.prompt, self._outcome, self._asking.widget
        self.lay_out(top, *notices, self._words.widget, self._rivers.widget, self._code)

    def refresh(self) -> None:
        draft, page = self._draft, self._page
        for each, tab in self._tabs.items():
            set_classes(tab, "rd-tab", open=each == page)
        names: dict[str, Wording] = {_NEW: Message("maker.new")}
        names |= self_labelled(filter(None, [*mission_names(draft.folder), draft.saved_name]))
        set_options(self._missions, names, draft.saved_name)
        write(self._state, None if draft.is_saved else Message("maker.not_saved"))
        self._asking.show(self._question)
        words, tone = self._report if self._report and draft.is_saved else ("", "")
        write(self._outcome, words)
        set_classes(self._outcome, "rd-prompt", tone, hidden=not words or self.error)
        show(self._words.widget, page == _WORDS)
        show(self._rivers.widget, page == _RIVERS)
        show(self._code, page in self._views)
        self.show_view(self._views.get(page, ScreenView()), {}, opening=self._openings, place=page)
        if page == _WORDS:
            self._words.show()
        elif page == _RIVERS:
            self._rivers.show()

    def receive(self, message: dict[str, Any]) -> None:
        view = self._views.get(message.get("name", ""))
        if view and message.get("opening") == self._openings:
            if "text" in message:
                view.take_text(encodable(message["text"]))
            self.press(message, view.handlers())

    def close(self) -> None:
        if (rivers := getattr(self, "_rivers", None)) and self.comm:
            rivers.close()
            if not self._draft.is_saved:
                _left_unsaved[self._draft.folder, self._first_opened] = self._draft
        super().close()

    def _turn_to(self, page: str) -> None:
        self._page = page
        if page in (ANSWER, STARTER):
            self._views[page] = CodeView(self._draft, page)

    def _ask_to_open(self) -> None:
        name = self._missions.value
        if self._draft.is_saved:
            self._open(name)
        else:
            self._ask(
                Message("maker.lose_changes"), Message("maker.lose"), lambda: self._open(name)
            )

    def _open(self, name: str) -> None:
        self._draft = MissionDraft(self._draft.folder, name or None)
        self._report, self._question = None, None
        self._openings += 1
        self._views.clear()
        self._rivers.stop_changing()
        self._turn_to(self._page if name else _WORDS)

    def _save(self, overwrite: bool = False) -> None:
        self._question = None
        try:
            path = self._draft.save(overwrite=overwrite)
        except FileInTheWayError as error:
            self._ask(sentences(error.reason), Message("maker.overwrite"), lambda: self._save(True))
            return
        draft = self._draft
        faults, warnings = review(draft.mission(), draft.course())
        saved = Message("maker.saved", file=path.relative_to(draft.folder.parent).as_posix())
        verdict = Message("maker.not_ready" if faults else "maker.ready")
        words = sentences(saved, tag("b", verdict), *faults, *warnings)
        self._report = words, "rd-bad" if faults else "" if warnings else "rd-good"

    def _ask(self, words: Message, yes: Message, action: Callable[[], None]) -> None:
        def drop() -> None:
            self._question = None

        self._question = Question(words, {yes: action, Message("maker.cancel"): drop})
