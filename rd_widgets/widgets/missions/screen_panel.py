"""A panel round a `Screen`: it passes on the browser's messages, and shows a view."""

from abc import abstractmethod
from typing import Any

from rd_widgets.common.files import encodable
from rd_widgets.drawing.svg import position_svg
from rd_widgets.learning.work.store import Store
from rd_widgets.screens.frame import REGIONS, frame
from rd_widgets.screens.views import Handlers, Regions, ScreenView
from rd_widgets.widgets.base.controls import show
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.missions.screen import Screen, script_library


class ScreenPanel(Panel):
    """Put `screen` among the children, and call `show_view` in `refresh`."""

    def __init__(self) -> None:
        super().__init__()
        self.screen = self.controls.own(Screen())
        self.screen.on_msg(lambda _, message, __: self._take(message))
        self.shown = ScreenView()
        # By their document's name. Each stays as it was left.
        self.views: dict[str, ScreenView] = {}
        self._receipt = ""  # of the latest text from the browser

    @abstractmethod
    def receive(self, message: dict[str, Any]) -> None:
        """Act on a message: a button's `action` and `value`, some `text`, or both."""

    def take_typing(self, message: dict[str, Any], store: Store) -> None:
        """Text goes to the view that it was typed in."""
        view = self.views.get(message.get("name", ""))
        if view and "text" in message:
            view.take_text(encodable(message["text"]))
        if view:
            self.after_redraw(view.save)
        store.reload()  # after the text, which what another tab has saved must not replace

    def follow_store(self) -> bool:
        for view in self.views.values():
            view.follow()
        return True

    def change_language(self) -> bool:
        self.screen.frame = str(frame())
        for view in {self.shown, *self.views.values()}:
            view.change_language()
        return super().change_language()

    def press(self, message: dict[str, Any], handlers: Handlers) -> None:
        """Call the handler of the button that was clicked, if it still has one."""
        if handle := handlers.get(message.get("action", "")):
            handle(message.get("value", ""))

    def lay_out(self, *children: object) -> None:
        super().lay_out(script_library(), *children)

    def show_view(self, view: ScreenView, more: Regions, *, place: str = "") -> None:
        """`more` are regions besides the view's own. The `place` comes back with every message."""
        screen, regions = self.screen, view.regions() | more
        self.shown = view
        with screen.hold_sync():
            for name in REGIONS:
                setattr(screen, name, str(regions.get(name, "")))
            screen.thumbnails = view.films.thumbnails if view.films else []
            screen.draft = view.document() | {"place": place, "receipt": self._receipt}
            screen.film = view.film()
        self.show_prompt()

    def show_prompt(self, *parts: object, tone: str = "") -> None:
        """It is only for errors, so it takes no room until there is one."""
        # In two messages it would show for a moment, and push a button from under the pointer.
        with self.prompt.hold_sync():
            super().show_prompt(*parts, tone=tone)
            show(self.prompt, self.error)

    def picture(self) -> str | None:
        films = self.shown.films
        return position_svg(films.rivers[films.current].puzzle.position) if films else None

    def _take(self, message: dict[str, Any]) -> None:
        self._receipt = message.get("receipt", self._receipt)
        self.act(lambda: self.receive(message))
