"""A row of buttons that stay pressed."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Generic, TypeVar

from rd_widgets.common.text import Wording
from rd_widgets.widgets.base.controls import Controls, set_classes

T = TypeVar("T")


class Toolbar(Generic[T]):
    """One button for each key of `labels`. Those that are on have a tick as well as a colour."""

    def __init__(
        self,
        controls: Controls,
        labels: Mapping[T, Wording],
        pressed: Callable[[T], object],
        title: Wording = "",
    ) -> None:
        self._buttons = {
            value: controls.button(label, partial(pressed, value))
            for value, label in labels.items()
        }
        self.widget = controls.box(controls.html(title), *self._buttons.values())

    def show(self, on: Container[T]) -> None:
        for value, button in self._buttons.items():
            set_classes(button, "rd-toggle", on=value in on)
