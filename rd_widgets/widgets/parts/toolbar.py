"""A row of buttons that stay pressed."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import Generic, TypeVar

from rd_widgets.widgets.controls import Controls, set_classes

T = TypeVar("T")


class Toolbar(Generic[T]):
    """One button for each value. Those that are on have a tick as well as a colour."""

    def __init__(
        self, controls: Controls, label: str, values: Sequence[T], pressed: Callable[[T], object]
    ) -> None:
        self._buttons = {
            value: controls.button(str(value), partial(pressed, value)) for value in values
        }
        self.widget = controls.box(controls.html(label), *self._buttons.values())

    def show(self, on: Container[T]) -> None:
        for value, button in self._buttons.items():
            set_classes(button, "rd-toggle", on=value in on)
