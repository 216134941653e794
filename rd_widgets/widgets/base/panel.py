"""What every whole widget shares: one path from a user's action to the screen, and a clean end."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from functools import partial
from typing import Any

import ipywidgets as widgets

from rd_widgets.common.errors import RiverError
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.markup import html, tag, with_english
from rd_widgets.common.text import Message, Wording
from rd_widgets.common.text.languages import language_changes
from rd_widgets.rules.refusals import Refusal
from rd_widgets.widgets.base.browser import BrowserBridge, page_styles
from rd_widgets.widgets.base.chooser import RefusedError
from rd_widgets.widgets.base.controls import Action, Controls, set_classes, write
from rd_widgets.widgets.base.language_choice import language_state
from rd_widgets.widgets.base.lifetime import close_on_rerun
from rd_widgets.widgets.base.settings import settings
from rd_widgets.widgets.base.stand_in import display_with_stand_in
from rd_widgets.widgets.base.terminal import has_kernel, terminal_text

_log = logging.getLogger(__name__)


class Panel(widgets.VBox):  # type: ignore[misc]
    """Build a panel with `controls`, pass them to `lay_out`, and update them in `refresh`.

    Each action clears the last error, runs, and is followed by a refresh. A `RiverError` that it
    raises is shown in place of the usual prompt. `refresh` only draws, and never saves.
    """

    def __init__(self) -> None:
        super().__init__(_dom_classes=["rd-panel"])
        self.controls = Controls(self.act)
        self._styles = page_styles()
        self.bridge = self.controls.own(BrowserBridge())
        self.prompt = self.controls.html(css="rd-prompt")
        self.error: RiverError | None = None
        self.is_used = False  # whether there has been any action
        self._laid_out: tuple[widgets.Widget, ...] = ()
        self._focus = ""
        self._is_acting = False
        self._after_redraw: list[Action] = []
        self._part_refreshers: list[Action] = []
        self._subscriptions = ExitStack()
        self._tasks: set[asyncio.Task[None]] = set()
        self.listen(language_changes, self.change_language)
        close_on_rerun(self.close)

    @property
    def refusal(self) -> Refusal | None:
        """The rule that the last action broke, if it broke one."""
        return self.error.refusal if isinstance(self.error, RefusedError) else None

    def lay_out(self, *children: widgets.Widget) -> None:
        """Put the panel together and show it for the first time."""
        self._laid_out = children
        self.show_only(None)
        self.redraw()

    def show_only(self, part: widgets.Widget | None) -> None:
        """Take all else out of the page. None puts it back."""
        parts = self._laid_out if part is None else (part,)
        self.children = (self.bridge, self._styles, settings(), *parts)

    def refresh(self) -> None:
        """Make every control show the present state."""
        self.show_prompt()

    def change_language(self) -> bool:
        """Put what `refresh` does not draw into the new language. All else stays as it is."""
        self.bridge.language = language_state()
        self.controls.change_language()
        return True

    def picture(self) -> str | None:
        """An SVG that stands in for the widget where no kernel runs."""
        return None

    def in_words(self) -> Wording:
        """What a terminal prints in the widget's place."""
        return Message("controls.needs_notebook")

    def redraw(self) -> None:
        """Refresh, without taking the new values of controls for a user's doing."""
        with self.controls.muted():
            self.refresh()
            for refresh in self._part_refreshers:
                refresh()
        if selector := self._focus:
            self._focus = ""
            self.bridge.focus_on(selector)

    def also_refresh(self, refresh: Action) -> None:
        """Have a part that looks after itself drawn along with the panel."""
        self._part_refreshers.append(refresh)

    def guide_focus(self, selector: str) -> None:
        """After the next refresh, take a keyboard user to the next thing to press."""
        self._focus = selector

    def act(self, action: Action) -> None:
        """Do something on a user's behalf. No error escapes to the hidden log console alone."""
        self.error, self.is_used = None, True
        was_acting, self._is_acting = self._is_acting, True
        try:
            self._guarded(action)
        finally:
            self._is_acting = was_acting
        self._redraw_guarded()
        while self._after_redraw:
            if not self._guarded(self._after_redraw.pop(0)):
                self._redraw_guarded()

    def update(self) -> None:
        """Finish a change that a cell has made, as if it had been an action."""
        self.act(lambda: None)

    def after_redraw(self, action: Action) -> None:
        """Leave the slow part of an action until its result is on the screen."""
        self._after_redraw.append(action)

    def listen(self, changes: Listeners, follow: Callable[[], bool]) -> None:
        """Call `follow` after each change, until the panel closes. It says whether to redraw."""

        def changed() -> None:
            if follow() and not self._is_acting:  # an action ends with a redraw anyway
                self._redraw_guarded()

        self._subscriptions.callback(changes.add(partial(self._guarded, changed)))

    def watch(
        self, changes: Listeners, value: Callable[[], object], then: Action = lambda: None
    ) -> None:
        """Whenever a change makes `value` differ, call `then` and redraw."""
        last = value()

        def follow() -> bool:
            nonlocal last
            before, last = last, value()
            if last != before:
                then()
            return last != before

        self.listen(changes, follow)

    def show_prompt(self, *parts: object, tone: str = "") -> None:
        """Set the prompt, unless there is an error to show. Tones are `good`, `unsure`, `bad`."""
        if self.error:
            broken = self.refusal and Message("controls.rule_broken", rule=self.refusal.title)
            parts, tone = (tag("b", broken, " ") if broken else None, self.error.reason), "bad"
        write(self.prompt, with_english(lambda: html(*parts)))
        set_classes(self.prompt, "rd-prompt", **({tone: True} if tone else {}))

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """Run a coroutine until it ends, is cancelled, or the panel closes."""

        def ended(task: "asyncio.Task[None]") -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                self.act(task.result)

        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(ended)
        return task

    def close(self) -> None:
        for task in list(getattr(self, "_tasks", ())):
            task.cancel()
        super().close()
        if hasattr(self, "controls"):
            self._subscriptions.close()
            self.controls.close()
            self.layout.close()

    def _redraw_guarded(self) -> None:
        if not self._guarded(self.redraw):
            self.show_prompt()

    def _guarded(self, action: Action) -> bool:
        try:
            action()
        except RiverError as error:
            self.error = error
        except Exception as error:
            _log.exception("A widget's callback failed")
            self.error = RiverError(Message("controls.our_fault", error=repr(error)))
        else:
            return True
        return False

    def _ipython_display_(self) -> None:
        display_with_stand_in(self._repr_mimebundle_)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        bundle["text/plain"] = repr(self)  # ipywidgets cuts it short
        picture = self.picture()
        return bundle | {"image/svg+xml": picture} if picture else bundle

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>" if has_kernel() else terminal_text(self.in_words())
