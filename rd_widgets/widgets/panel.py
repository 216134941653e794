"""What every whole widget shares: one path from a user's action to the screen, and a clean end."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import ipywidgets as widgets

from rd_widgets.drawing.markup import tag
from rd_widgets.editing.chooser import RefusedError
from rd_widgets.errors import RiverError
from rd_widgets.rules.refusals import Refusal
from rd_widgets.widgets.browser import BrowserBridge
from rd_widgets.widgets.controls import Action, Controls, set_classes, write
from rd_widgets.widgets.lifetime import close_on_rerun

T = TypeVar("T")

_log = logging.getLogger(__name__)


def has_event_loop() -> bool:
    """False in a plain script, where slow work and animations are simply done at once."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


class Panel(widgets.VBox):  # type: ignore[misc]
    """Build a panel with `controls`, pass them to `lay_out`, and update them in `refresh`.

    Each action clears the last complaint, runs, and is followed by a refresh. A `RiverError` that
    it raises becomes the complaint, which `say` shows in place of the usual prompt.
    """

    def __init__(self) -> None:
        super().__init__(_dom_classes=["rd-panel"])
        self.controls = Controls(self.act)
        self.bridge = self.controls.own(BrowserBridge())
        self.prompt = self.controls.html(css="rd-prompt")
        self.complaint = ""
        self.refusal: Refusal | None = None
        self._focus = ""
        self._tasks: set[asyncio.Task[None]] = set()
        close_on_rerun(self.close)

    def lay_out(self, *children: widgets.Widget) -> None:
        """Put the panel together and show it for the first time."""
        self.children = (self.bridge, *children)
        self.redraw()

    def refresh(self) -> None:
        """Make every control show the present state."""
        self.say()

    def picture(self) -> str | None:
        """An SVG that stands in for the widget where no kernel runs."""
        return None

    def redraw(self) -> None:
        """Refresh, without taking the new values of controls for a user's doing."""
        with self.controls.muted():
            self.refresh()
        if selector := self._focus:
            self._focus = ""
            self.bridge.focus_on(selector)

    def guide_focus(self, selector: str) -> None:
        """After the next refresh, take a keyboard user to the next thing to press."""
        self._focus = selector

    def act(self, action: Action) -> None:
        """Do something on a user's behalf. No error escapes to the hidden log console alone."""
        self.complaint, self.refusal = "", None
        self._guarded(action)
        if not self._guarded(self.redraw):
            self.say()

    def say(self, *parts: object, tone: str = "") -> None:
        """Set the prompt, unless there is a complaint to show. Tones are `good` and `bad`."""
        if self.complaint:
            rule = tag("b", self.refusal.rule.value, ". ") if self.refusal else ""
            parts, tone = (rule, self.complaint), "bad"
        write(self.prompt, *parts)
        set_classes(self.prompt, "rd-prompt", good=tone == "good", bad=tone == "bad")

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
            self.controls.close()
            self.layout.close()

    def _guarded(self, action: Action) -> bool:
        try:
            action()
        except RiverError as error:
            self.complaint = str(error)
            self.refusal = error.refusal if isinstance(error, RefusedError) else None
        except Exception as error:
            _log.exception("A widget's callback failed")
            self.complaint = f"Sorry, rd-widgets itself went wrong: {error!r}"
        else:
            return True
        return False

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        picture = self.picture()
        return bundle | {"image/svg+xml": picture} if picture else bundle

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class BackgroundTask:
    """Slow work on another thread, one piece at a time, so that clicks are still answered."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self, work: Callable[[threading.Event], T], done: Callable[[T], object]) -> None:
        """Run `work`, which should end soon after its event is set, then act on its answer."""
        self.cancel()
        if has_event_loop():
            self._task = self._panel.spawn(self._run(work, done))
        else:
            done(work(threading.Event()))

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def _run(self, work: Callable[[threading.Event], T], done: Callable[[T], object]) -> None:
        stop = threading.Event()
        try:
            answer = await asyncio.to_thread(work, stop)
        finally:
            stop.set()
            if self._task is asyncio.current_task():
                self._task = None
        self._panel.act(lambda: done(answer))
