"""The drawer under a board: the log, the position in words, and any other pages."""

from collections.abc import Mapping, Sequence
from functools import partial

import ipywidgets as widgets

from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.markup import html, tag
from rd_widgets.drawing.overlays import OVERLAYS
from rd_widgets.narration import describe, narrate
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.position import Position
from rd_widgets.widgets.controls import Controls, set_classes, show, write

_LOG_LINES = 120


class Tabs:
    """Pages behind a row of buttons. Unlike ipywidgets' own tabs, they take the keyboard."""

    def __init__(self, controls: Controls, pages: Mapping[str, widgets.Widget]) -> None:
        self._pages = pages
        self._buttons = {name: controls.button(name, partial(self.open, name)) for name in pages}
        self.bar = controls.box(*self._buttons.values(), css="rd-row rd-tabs")
        self.widget = controls.box(self.bar, *pages.values(), css="rd-column rd-drawer")
        self.current = next(iter(pages))
        self.open(self.current)

    def open(self, name: str) -> None:
        self.current = name
        for each, page in self._pages.items():
            show(page, each == name)
            set_classes(self._buttons[each], "rd-tab", open=each == name)


class Drawer:
    """Tabs that begin with the log and the position."""

    def __init__(
        self, controls: Controls, pages: Mapping[str, widgets.Widget] | None = None
    ) -> None:
        self._log = controls.html(css="rd-log rd-follows")
        self._words = controls.html(css="rd-words")
        self.tabs = Tabs(controls, {"Log": self._log, "Position": self._words, **(pages or {})})
        self.widget = self.tabs.widget

    def show(self, position: Position, events: Sequence[Event], ending: str = "") -> None:
        """Tell the events, with an `ending` as the last line if there is one."""
        lines = _log_lines(events[-_LOG_LINES:], ending)
        *earlier, last = lines or ["Nothing has happened yet."]
        write(self._log, *(tag("p", line) for line in earlier), tag("p", last, css="rd-current"))
        if self.tabs.current == "Position":
            write(self._words, *(tag("p", line) for line in describe(position)))


def _log_lines(events: Sequence[Event], ending: str) -> list[str]:
    """A line for each slot in which something happened, then the slot in play or the ending."""
    lines: list[str] = []
    heading = ""  # of a slot that has no line yet
    for event in events:
        if isinstance(event, Revealed):
            heading = tag("b", narrate(event))
        elif heading or lines:
            lines.append(html(heading or lines.pop(), " ", narrate(event)))
            heading = ""
        else:
            lines.append(narrate(event))
    last = tag("b", ending) if ending else heading
    return [*lines, last] if last else lines


class OverlayPicker:
    """Chooses which graph is drawn on the board, and says in words what it shows."""

    def __init__(self, controls: Controls, names: Sequence[str] = tuple(OVERLAYS)) -> None:
        self.choice = controls.dropdown("Show", names, lambda: None)
        self._caption = controls.html(css="rd-caption")
        self.widget = controls.box(self.choice, self._caption, css="rd-row rd-overlay")

    def highlights(self, position: Position, colour: str) -> tuple[Highlight, ...]:
        """The chosen overlay's highlights. Its caption is shown as they are asked for."""
        highlights, caption = OVERLAYS[self.choice.value](position, colour)
        write(self._caption, caption)
        return highlights
