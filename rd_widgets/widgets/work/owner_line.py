"""The few words that say whose work a widget saves."""

from collections.abc import Callable

import ipywidgets as widgets

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.work.notebook_link import keeper_of
from rd_widgets.widgets.work.sign_in import sign_in_of


class OwnerLine:
    """For every widget that saves work. It keeps itself up to date, and starts the backup.

    `widget` is the `heading` with the owner's name at its right, over any warning of the store's.
    `instead` may give other words, for work that is not being saved.
    """

    def __init__(
        self,
        panel: Panel,
        store: Store,
        heading: widgets.Widget,
        instead: Callable[[], Message | None] = lambda: None,
    ) -> None:
        controls = panel.controls
        self._store, self._sign_in, self._instead = store, sign_in_of(store), instead
        keeper_of(store)
        self._name = controls.html()
        self._warning = controls.html(css="rd-warning rd-hidden")
        self.widget = controls.box(
            controls.box(heading, self._name, css="rd-owned"), self._warning, css="rd-column"
        )
        panel.watch(store.changes, lambda: (store.progress.name, store.handovers, store.warning))
        panel.watch(self._sign_in.changes, lambda: self._sign_in.is_owner_in_doubt)
        panel.also_refresh(self._show)

    def _show(self) -> None:
        name, other_words = self._store.progress.name, self._instead()
        is_in_doubt = self._sign_in.is_owner_in_doubt
        words = Message("my_work.no_name")
        if name and is_in_doubt:
            words = Message("my_work.still_saving_as", name=tag("b", name))
        elif name:
            words = Message("my_work.saving_as", name=tag("b", name))
        write(self._name, tag("span", other_words or words, title=Message("my_work.owner_tip")))
        set_classes(self._name, "rd-owner", unsure=other_words or is_in_doubt or not name)
        write(self._warning, self._store.warning)
        show(self._warning, self._store.warning)
