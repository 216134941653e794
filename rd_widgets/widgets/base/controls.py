"""Making ipywidgets controls that all go through one handler, and can all be closed together."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import ipywidgets as widgets

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode
from rd_widgets.common.markup import css_classes, html
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.widgets.base.event_loop import receive_on_event_loop
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget, translating

Action = Callable[[], object]
T = TypeVar("T")

HIDDEN = "rd-hidden"
REPEATS = "rd-repeats"  # a button on which both halves of a double click count


def set_classes(widget: widgets.DOMWidget, *names: str, **switches: object) -> None:
    """Give a widget exactly these CSS classes: `names`, and `rd-NAME` for each true switch."""
    # add_class would send one message for each.
    widget._dom_classes = tuple(css_classes(*names, **switches).split())


def show(widget: widgets.DOMWidget, visible: object) -> None:
    """Show or hide a widget."""
    (widget.remove_class if visible else widget.add_class)(HIDDEN)


def self_labelled(values: Iterable[T]) -> dict[T, Wording]:
    """Options that are shown as they are written, such as numbers and villages' names."""
    return {value: str(value) for value in values}


def set_options(dropdown: widgets.Dropdown, labels: Mapping[T, Wording], value: T) -> None:
    """Give a dropdown its options and value. An open list is left alone if they are the same."""
    if tuple(dropdown.options) != (wanted := _options(labels)):
        dropdown.options = wanted
    dropdown.value = value


def write(widget: widgets.HTML, *parts: object) -> None:
    """Set an HTML widget's content. Plain text stays text.

    `Markup` keeps its language. If it is written only once, give a function that draws it.
    """
    widget.parts, widget.value = parts, _drawn(parts)


def _drawn(parts: Iterable[object]) -> str:
    return str(html(*(part() if callable(part) else part for part in parts)))


def _options(labels: Mapping[T, Wording]) -> tuple[tuple[str, T], ...]:
    return tuple((str(label), value) for value, label in labels.items())


class Controls:
    """Makes one panel's controls. Whatever a user does to them is passed to `act` as an action."""

    def __init__(self, act: Callable[[Action], None]) -> None:
        self._act = act
        self._made: list[Any] = []
        self._muted = False
        # All looks come from CSS classes, so one of each does for all, and saves two models each.
        self._layout = self.own(widgets.Layout())
        self._button_style = self.own(widgets.ButtonStyle())
        self._html_style = self.own(widgets.HTML.style.klass())

    def own(self, closable: T) -> T:
        """Close this along with the rest. A widget also gets its messages on the event loop."""
        if isinstance(closable, widgets.Widget):
            receive_on_event_loop(closable)
        self._made.append(closable)
        return closable

    def close(self) -> None:
        made, self._made = self._made, []
        for widget in reversed(made):
            for part in (widget, getattr(widget, "style", None), getattr(widget, "layout", None)):
                if part is not None:
                    part.close()

    def change_language(self) -> None:
        """Send every control's words again."""
        for widget in self._made:
            if hasattr(widget, "parts"):
                write(widget, *widget.parts)
            elif isinstance(widget, TranslatedWidget):
                widget.send_words()

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Values set in here are not taken for a user's doing."""
        was, self._muted = self._muted, True
        try:
            yield
        finally:
            self._muted = was

    def box(self, *children: widgets.Widget, css: str = "rd-row") -> widgets.Box:
        return self._make(widgets.Box, css, children=children)

    def columns(
        self, left: Sequence[widgets.Widget], right: Sequence[widgets.Widget]
    ) -> widgets.Box:
        """A board's column and a controls' column, side by side where there is room."""
        return self.box(
            self.box(*left, css="rd-column rd-left"),
            self.box(*right, css="rd-column rd-right"),
            css="rd-columns",
        )

    def html(self, *parts: object, css: str = "") -> widgets.HTML:
        widget = self._make(widgets.HTML, css, value=_drawn(parts), style=self._html_style)
        widget.parts = parts
        return widget

    def button(
        self, label: Wording, action: Action, css: str = "", tip: Wording = ""
    ) -> widgets.Button:
        button = self._make(
            widgets.Button,
            css,
            description=str(label),
            tooltip=str(tip) or None,
            style=self._button_style,
        )
        button.on_click(lambda _: self._act(action))
        return button

    def dropdown(
        self,
        label: Wording,
        labels: Mapping[T, Wording],
        changed: Action | None = None,
        **traits: Any,
    ) -> widgets.Dropdown:
        """A choice of one of the keys of `labels`, which becomes its `value`."""
        return self.field(widgets.Dropdown, label, changed, options=_options(labels), **traits)

    def text(
        self,
        label: Wording,
        changed: Action | None = None,
        rows: int = 1,
        placeholder: Wording = "",
        **traits: Any,
    ) -> Any:
        """A text box. Its value arrives when it loses focus, so always before a button's click."""
        if rows > 1:
            traits["rows"] = rows
        if placeholder:
            traits["placeholder"] = str(placeholder)
        kind = widgets.Textarea if rows > 1 else widgets.Text
        return self.field(kind, label, changed, continuous_update=False, **traits)

    def field(self, kind: Any, label: Wording, changed: Action | None = None, **traits: Any) -> Any:
        """Any ipywidgets control that has a `value`."""
        field = self._make(kind, "rd-field", description=str(label), **traits)
        if changed:
            field.observe(lambda _: None if self._muted else self._act(changed), "value")
        return field

    def upload(
        self, label: Wording, opened: Callable[[str], object], which: Wording = ""
    ) -> widgets.FileUpload:
        """A button that asks for a file and passes on its text. `which` says what to choose."""

        def read() -> None:
            files = upload.value
            with self.muted():
                upload.value = ()
            for file in files:
                try:
                    text = decode(bytes(file.content))
                except RiverError:
                    advice = which or Message("controls.which_file")
                    reason = Message("controls.wrong_file", file=quoted(file.name), advice=advice)
                    raise RiverError(reason) from None
                opened(text)

        upload = self.field(widgets.FileUpload, label, read, icon="", tooltip=str(label))
        return upload

    def copyable(self, field: widgets.Widget, *beside: widgets.Widget) -> widgets.Box:
        """A text box with a Copy button, whose clicks `static/bridge.js` handles."""
        copy = self.button(Message("controls.copy"), lambda: None, css="rd-copy")
        return self.box(field, self.box(copy, *beside), css="rd-column rd-copyable")

    def _make(self, kind: Any, css: str, **traits: Any) -> Any:
        return self.own(translating(kind)(layout=self._layout, _dom_classes=css.split(), **traits))
