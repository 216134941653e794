"""The teacher's question, which lies over a corner of the page wherever the pupil is."""

from functools import cache
from typing import Any

import anywidget
import traitlets

from rd_widgets.common.markup import with_code
from rd_widgets.common.static_files import static
from rd_widgets.common.templates import Macros
from rd_widgets.common.text.languages import current_language, language_changes
from rd_widgets.hosting.joining.signed_in import class_changes, membership_of
from rd_widgets.hosting.question_exchange import Vote
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.event_loop import receive_on_event_loop
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget

_MACROS = Macros(__name__, language=current_language, with_code=with_code)


class QuestionCard(TranslatedWidget, anywidget.AnyWidget):
    """It is never displayed: `static/joining/question_card.js` puts it in the page."""

    _esm = static("joining/question_card.js")
    _css = static("joining/question_card.css")

    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.on_msg(self._take_vote)
        receive_on_event_loop(self)
        for changes in (class_changes, language_changes):
            changes.add(self._show)
        self._show()

    def _show(self) -> None:
        membership = membership_of(self._store)
        if membership and not membership.is_over and membership.question:
            self.html = str(_MACROS.card(membership.question, membership.has_unsent_vote))
        else:
            self.html = ""

    def _take_vote(self, _: object, message: dict[str, Any], __: object) -> None:
        if membership := membership_of(self._store):
            membership.vote(Vote(**message))


@cache
def question_card(store: Store) -> QuestionCard:
    """Every widget in a notebook shares one, which then keeps itself up to date."""
    return QuestionCard(store)
