"""The drawer under a board: the log, the position in words, and any other pages."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import ipywidgets as widgets
from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.overlays import OVERLAYS, OverlayKind
from rd_widgets.rules.events import Event, Revealed
from rd_widgets.rules.narration import describe, narrate
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.controls import Controls, set_classes, set_options, show, write

K = TypeVar("K")

_LOG_LINES = 120


class Tab(NamedTuple):
    """A page, and the label of the button that opens it."""

    label: Wording
    page: widgets.Widget


class Tabs(Generic[K]):
    """Pages behind a row of buttons. Unlike ipywidgets' own tabs, they take the keyboard."""

    def __init__(self, controls: Controls, tabs: Mapping[K, Tab]) -> None:
        self._pages = {id: tab.page for id, tab in tabs.items()}
        self._buttons = {
            id: controls.button(tab.label, partial(self.open, id)) for id, tab in tabs.items()
        }
        self.bar = controls.box(*self._buttons.values(), css="rd-row rd-tabs")
        self.widget = controls.box(self.bar, *self._pages.values(), css="rd-column rd-drawer")
        self.current = next(iter(tabs))
        self.open(self.current)

    def open(self, id: K) -> None:
        self.current = id
        for each, page in self._pages.items():
            show(page, each == id)
            set_classes(self._buttons[each], "rd-tab", open=each == id)


class Drawer:
    """Tabs for the log and the position, followed by any `more`, which are keyed by id."""

    LOG = "log"
    POSITION = "position"

    def __init__(self, controls: Controls, more: Mapping[str, Tab] | None = None) -> None:
        self._log = controls.html(css="rd-log rd-follows")
        self._description = controls.html(css="rd-words")
        own = {
            self.LOG: Tab(Message("drawer.log"), self._log),
            self.POSITION: Tab(Message("drawer.position"), self._description),
        }
        self.tabs = Tabs(controls, {**own, **(more or {})})
        self.widget = self.tabs.widget

    def show(
        self, position: Position, events: Sequence[Event], ending: Wording | None = None
    ) -> None:
        """Log the events, with an `ending` as the last line if there is one."""
        lines = _log_lines(events[-_LOG_LINES:], ending)
        *earlier, last = lines or [html(Message("drawer.empty_log"))]
        write(self._log, *(tag("p", line) for line in earlier), tag("p", last, css="rd-current"))
        if self.tabs.current == self.POSITION:
            write(self._description, *(tag("p", line) for line in describe(position)))


def _log_lines(events: Sequence[Event], ending: Wording | None) -> list[Markup]:
    """A line for each slot in which something happened, then the slot in play or the ending."""
    lines: list[Markup] = []
    heading: Markup | None = None  # of a slot that has no line yet
    for event in events:
        if isinstance(event, Revealed):
            heading = tag("b", narrate(event))
        elif heading or lines:
            lines.append(html(heading or lines.pop(), " ", narrate(event)))
            heading = None
        else:
            lines.append(html(narrate(event)))
    last = tag("b", ending) if ending else heading
    return [*lines, last] if last else lines


class OverlayPicker:
    """Chooses which graph is drawn on the board, and says in words what it shows."""

    def __init__(self, controls: Controls, kinds: Iterable[OverlayKind] = OverlayKind) -> None:
        self._controls = controls
        labels = {kind: kind.label for kind in kinds}
        self._choice = controls.dropdown(Message("overlay.show"), labels, lambda: None)
        self._caption = controls.html(css="rd-caption")
        self.widget = controls.box(self._choice, self._caption)

    def offer(self, kinds: Sequence[OverlayKind]) -> None:
        """Offer only these overlays, and choose the first."""
        with self._controls.muted():
            set_options(self._choice, {kind: kind.label for kind in kinds}, kinds[0])

    def highlights(self, position: Position, colour: str) -> tuple[Highlight, ...]:
        """The chosen overlay's highlights. This also shows its caption."""
        highlights, caption = OVERLAYS[self._choice.value](position, colour)
        write(self._caption, caption)
        return highlights
