"""A list of cards on the class's page."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import ipywidgets as widgets

from rd_widgets.common.text.catalogues import Language
from rd_widgets.common.text.languages import current_language
from rd_widgets.widgets.base.controls import Controls, show
from rd_widgets.widgets.base.panel import Panel

T = TypeVar("T")


class CardList(Generic[T]):
    """The cards are made anew when what they show changes. With none, it takes no room."""

    def __init__(self, panel: Panel) -> None:
        self._act, self._controls = panel.act, Controls(panel.act)
        self._shown: tuple[Sequence[T], Language] = (), current_language()
        self.widget = panel.controls.box(css="rd-column rd-set-list rd-hidden")
        panel.controls.own(self)

    def show(self, items: Sequence[T], card: Callable[[Controls, T], widgets.Box]) -> None:
        if (wanted := (items, current_language())) != self._shown:
            old, self._controls, self._shown = self._controls, Controls(self._act), wanted
            self.widget.children = [card(self._controls, each) for each in items]
            show(self.widget, items)
            old.close()

    def close(self) -> None:
        self._controls.close()
