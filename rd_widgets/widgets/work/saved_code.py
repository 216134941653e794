"""At an exercise: whose answer this is, and the pupil's own saved code to put in its cell."""

from functools import partial

import ipywidgets as widgets

from rd_widgets.common.markup import tag
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import show, write
from rd_widgets.widgets.base.lifetime import running_cell_id
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.parts.question import QuestionView
from rd_widgets.widgets.work.checked_answer import CheckedAnswer
from rd_widgets.widgets.work.exercise_cells import is_same_code, latest_cell, passed_cell
from rd_widgets.widgets.work.owner_line import OwnerLine

_MACROS = Macros(__name__)


def saved_versions(store: Store, course: Course, name: str, cell: str) -> dict[str, str]:
    """The pupil's `latest` and `passed` cells, if they differ from each other and from `cell`."""
    work = store.answers_to(course, name)
    versions = {"latest": latest_cell(work, name, cell), "passed": passed_cell(work, name, cell)}
    if is_same_code(*versions.values()):
        del versions["latest"]
    return {id: code for id, code in versions.items() if code and not is_same_code(code, cell)}


class AnswerView:
    """`widget` is the `heading` with its owner, then any question, then the offer of saved code."""

    def __init__(self, panel: Panel, answer: CheckedAnswer, heading: widgets.Widget | None) -> None:
        controls, keeper = panel.controls, answer.keeper
        self._answer, self._keeper, self._store = answer, keeper, keeper.store
        self._cell_id, self._cell = running_cell_id(), answer.cell
        self._versions: dict[str, str] = {}
        self._note: Message | None = None
        self._question = QuestionView(controls)
        self._words = controls.html()
        self._buttons = {
            id: controls.button(Message(f"saved_code.use_{id}"), partial(self._use, id))
            for id in ("latest", "passed")
        }
        self._listing = controls.html(css="rd-saved")
        self._offer = controls.box(
            self._words, *self._buttons.values(), self._listing, css="rd-row rd-offer"
        )
        owner = OwnerLine(panel, self._store, heading or self._offer, self._not_being_saved)
        below = [self._offer] if heading else []
        self.widget = controls.box(owner.widget, self._question.widget, *below, css="rd-column")
        panel.watch(self._store.changes, lambda: self._store.answers_to(answer.course, answer.name))
        panel.listen(keeper.changes, self._follow_notebook)
        panel.also_refresh(self._show)
        self._notebook_state = keeper.is_reachable, keeper.question

    def _follow_notebook(self) -> bool:
        was = self._notebook_state, self._answer.is_held
        self._answer.save_if_cleared_up()
        self._notebook_state = self._keeper.is_reachable, self._keeper.question
        return was != (self._notebook_state, self._answer.is_held)

    def _not_being_saved(self) -> Message | None:
        if self._answer.is_earlier_pupils:
            return Message("saved_code.earlier_pupils")
        if self._answer.is_given:
            return Message("saved_code.given", name=self._answer.name)
        return Message("saved_code.not_saved") if self._answer.is_held else None

    def _show(self) -> None:
        answer, can_edit = self._answer, self._keeper.is_reachable
        is_current = not answer.is_earlier_pupils
        self._question.show((self._keeper.question or answer.question) if is_current else None)
        self._versions = saved_versions(self._store, answer.course, answer.name, self._cell)
        for id, button in self._buttons.items():
            show(button, can_edit and id in self._versions)
        offer = Message("saved_code.offer" if can_edit else "saved_code.offer_to_copy")
        write(self._words, self._note or offer)
        write(self._listing, _MACROS.listings(self._versions))
        show(self._listing, self._versions)
        show(self._offer, is_current and (self._versions or self._note))

    def _use(self, id: str) -> None:
        self._store.reload_for_same_pupil()
        if code := self._versions.get(id):
            self._keeper.use_code(self._answer.name, code, self._cell_id)
            self._cell, self._note = code, Message("saved_code.in_the_cell")


class AnswerPanel(Panel):
    """For a cell that failed before it came to its check: the `reason`, and an `AnswerView`."""

    def __init__(self, answer: CheckedAnswer, reason: Wording = "") -> None:
        super().__init__()
        self._reason = reason
        if reason:
            self.lay_out(AnswerView(self, answer, self.prompt).widget)
        else:
            self.lay_out(self.prompt, AnswerView(self, answer, None).widget)

    def refresh(self) -> None:
        self.show_prompt(tag("b", Message("check.not_yet"), " "), self._reason, tone="bad")
        show(self.prompt, self.error or self._reason)

    def in_words(self) -> Wording:
        if self._reason:
            return Message("exercise.verdict_failed", reason=self._reason)
        return Message("saved_code.needs_notebook")
