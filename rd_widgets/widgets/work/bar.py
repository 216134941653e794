"""The top of every widget that saves work: whose it is, My work, and the earlier tries."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Literal

import ipywidgets as widgets

from rd_widgets.common.text import Message, say
from rd_widgets.hosting.joining.signed_in import class_changes, membership_of
from rd_widgets.learning.work.standing import has_changed
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.tried import Tried
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.work.class_strip import ClassStrip
from rd_widgets.widgets.work.link import link_of
from rd_widgets.widgets.work.tries import TriesView
from rd_widgets.widgets.work.view import WorkView

_Page = Literal["tries", "work"]


class WorkBar:
    """`widget` is the `heading` with buttons at its right. It keeps itself up to date.

    `key` is that of the exercise, where nothing is `tried`. A widget with a place of its own for
    marking's objection to a run sets `tells_objection` to False. While the pupil sits a test, only
    the bar is in the page, unless the widget `stays_in_a_test`.
    """

    def __init__(
        self,
        panel: Panel,
        store: Store,
        heading: widgets.Widget,
        tried: Callable[[], Tried | None] | None = None,
        *,
        key: str | None = None,
        tells_objection: bool = True,
        stays_in_a_test: bool = False,
    ) -> None:
        controls = panel.controls
        self._panel, self._store, self._tried = panel, store, tried or (lambda: None)
        self._heading, self._key, self._tells_objection = heading, key, tells_objection
        self._stays_in_a_test = stays_in_a_test
        self._open: _Page | None = None
        link = link_of(store)
        self._tries_button = controls.button(Message("tries.title"), partial(self._toggle, "tries"))
        self._work_button = controls.button("", partial(self._toggle, "work"))
        self._top = controls.box(css="rd-owned")
        self._warning = controls.html(css="rd-warning rd-hidden")
        self.widget = controls.box(css="rd-column rd-work-bar")
        panel.watch(store.changes, self._state)
        panel.watch(link.cells.changes, self._state)
        panel.watch(class_changes, lambda: (membership_of(store), self._hides_work))
        for changes in (store.changes, class_changes):
            panel.listen(changes, self._follow_class)
        panel.also_refresh(self._show)

    @cached_property  # most widgets never show either
    def _work(self) -> WorkView:
        return WorkView(self._panel, self._store)

    @cached_property
    def _tries(self) -> TriesView:
        return TriesView(self._panel.controls, self._bring_back)

    @cached_property
    def _strip(self) -> ClassStrip:
        return ClassStrip(self._panel.controls, self._store, tells_objection=self._tells_objection)

    @property
    def _hides_work(self) -> bool:
        """In a test, a download would give the pupil their answers from the lessons."""
        membership = membership_of(self._store)
        return membership is not None and membership.is_in_a_test

    def _follow_class(self) -> bool:
        """Only the strip is drawn again, since this happens every few seconds."""
        if membership := membership_of(self._store):
            tried = self._tried()
            self._strip.show(membership, tried.editor.work.key if tried else self._key)
        return False

    def _state(self) -> object:
        store, tried = self._store, self._tried()
        tries = tried and (
            tried.editor.work.attempts[-1:] if self._open else bool(tried.editor.work.attempts),
            tried.editor.other_latest(),
            tried.bring_back is None,
        )
        return store.progress.name, store.warning, tries

    def _show(self) -> None:
        is_closed = self._hides_work and not self._stays_in_a_test
        set_classes(self.widget, "rd-column", "rd-work-bar", closed=is_closed)
        self._panel.show_only(self.widget if is_closed else None)
        name, tried = self._store.progress.name, None if is_closed else self._tried()
        work = tried and tried.editor.work
        has_tries = work and work.attempts and not work.is_prediction
        if (self._open == "tries" and not has_tries) or (self._open == "work" and self._hides_work):
            self._open = None
        label = say("my_work.named", name=name) if name else say("my_work.unnamed")
        self._work_button.description = name if self._hides_work else label
        self._work_button.disabled = self._hides_work  # it still says whose paper this is
        set_classes(self._work_button, "rd-owner", unsure=not name, on=self._open == "work")
        set_classes(self._tries_button, "rd-tried", hidden=not has_tries, on=self._open == "tries")
        tries = tried.tries() if tried and self._open == "tries" else []
        choices = tried.choices() if tried and not self._open else []
        warning = self._warning_for(tried, is_choice=bool(choices))
        if is_closed:
            warning = Message("tests.closed_meanwhile")
        write(self._warning, warning)
        show(self._warning, warning)
        below = [self._work.widget] if self._open == "work" else []
        if tried and (tries or choices):
            self._tries.show(tries or choices, can_use=tried.bring_back is not None)
            below = [self._tries.widget]
        beside = []
        if membership_of(self._store):
            self._follow_class()
            beside, below = [*self._strip.buttons], [self._strip.notes, *below]
        self._top.children = [self._heading, *beside, self._tries_button, self._work_button]
        self.widget.children = [self._top, self._warning, *below]

    def _warning_for(self, tried: Tried | None, *, is_choice: bool) -> Message | None:
        if self._store.warning or not tried:
            return self._store.warning
        if is_choice:
            return Message("tries.choose" if tried.bring_back else "tries.copy")
        if tried.exercise and has_changed(work := tried.editor.work, tried.exercise):
            return Message("tries.question_changed" if work.is_prediction else "tries.changed")
        return None

    def _toggle(self, page: _Page) -> None:
        self._open = None if self._open == page else page

    def _bring_back(self, text: str) -> None:
        self._open = None
        if (tried := self._tried()) and tried.bring_back:
            tried.bring_back(text)
