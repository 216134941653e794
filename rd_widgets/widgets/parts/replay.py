"""Playing a timeline on a board: run, pause, step both ways, scrub and set the speed."""

import asyncio
import time
from collections.abc import Iterable, Sequence

import anywidget
import traitlets

from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.motion import seconds
from rd_widgets.editing.timeline import Timeline
from rd_widgets.rules.events import Event
from rd_widgets.rules.position import Position
from rd_widgets.widgets.browser import static
from rd_widgets.widgets.controls import Action
from rd_widgets.widgets.panel import Panel, has_event_loop
from rd_widgets.widgets.parts.board import BoardView

SPEEDS = {"Slow": 0.5, "Normal": 1.0, "Fast": 2.5, "Instant": 0.0}

_FRAME_SECONDS = 1 / 25


class TimelineSlider(anywidget.AnyWidget):
    """A slider. ipywidgets' own reports an old value as a person's doing when its range changes."""

    _esm = static("scrubber.js")

    place = traitlets.List[int]([0, 0]).tag(sync=True)  # the step, and how many there are


class Replay:
    """The playback bar. The panel is refreshed at every step, and should then call `show`.

    `on_use` is called before any control acts, and `on_end` when playing reaches the last step.
    """

    def __init__(
        self,
        panel: Panel,
        board: BoardView,
        start: Position,
        *,
        verb: str = "Run",
        on_use: Action = lambda: None,
        on_end: Action = lambda: None,
    ) -> None:
        self.timeline = Timeline(start)
        self._panel, self._board, self._verb = panel, board, verb
        self._on_use, self._on_end = on_use, on_end
        self._task: asyncio.Task[None] | None = None
        controls = panel.controls
        look = "rd-run rd-primary" if verb == "Run" else "rd-run"
        self._play = controls.button(f"▶ {verb}", self.toggle, css=look)
        self._slider = controls.own(TimelineSlider())
        self._slider.on_msg(lambda _, moved, __: panel.act(lambda: self._scrub(moved["step"])))
        self._speed = controls.dropdown("Speed", list(SPEEDS), value="Normal")
        self.widget = controls.box(
            self._play,
            controls.button("‹ Back", lambda: self.step(-1), tip="One step back"),
            controls.button("Step ›", lambda: self.step(1), tip="One step on"),
            self._slider,
            self._speed,
            css="rd-row rd-playback",
        )

    @property
    def is_playing(self) -> bool:
        return self._task is not None

    def load(self, start: Position, events: Sequence[Event], at: int = 0) -> None:
        """Put in other events, and stop."""
        self.pause()
        self.timeline = Timeline(start, events)
        self.timeline.seek(at)

    def play(self, steps: int | None = None) -> None:
        """Play on from where the timeline is, to its end or for so many steps."""
        self.pause()
        timeline = self.timeline
        until = timeline.steps if steps is None else min(timeline.steps, timeline.at + steps)
        if has_event_loop() and SPEEDS[self._speed.value] and until > timeline.at:
            timeline.seek(timeline.at + 1)  # at once, so that quick clicks each count
            self._task = self._panel.spawn(self._animate(until))
        else:
            self._arrive(until)

    def pause(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def toggle(self) -> None:
        """Pause, go on, or start again from the end."""
        if self.is_playing:
            self.pause()
            return
        self._on_use()
        if self.timeline.at_end:
            self.timeline.seek(0)
        self.play()

    def step(self, by: int) -> None:
        self._on_use()
        if by > 0:
            self.play(steps=by)
        else:
            self.pause()
            self.timeline.seek(self.timeline.at + by)

    def show(self, highlights: Iterable[Highlight] = ()) -> None:
        """Draw the board where the timeline is, unless it is in motion, and update the bar."""
        if not self.is_playing:
            self._board.show(self.timeline.position, highlights)
        self.show_controls()

    def show_controls(self) -> None:
        """Update the bar alone, while the board shows something else."""
        self._play.description = "❚❚ Pause" if self.is_playing else f"▶ {self._verb}"
        self._slider.place = [self.timeline.at, self.timeline.steps]

    def _scrub(self, wanted: int) -> None:
        self._on_use()
        self.pause()
        self.timeline.seek(wanted)

    def _arrive(self, step: int) -> None:
        self._task = None
        self.timeline.seek(step)
        if self.timeline.at_end:
            self._on_end()

    async def _animate(self, until: int) -> None:
        timeline = self.timeline
        try:
            while speed := SPEEDS[self._speed.value]:
                await self._animate_event(timeline.position_before, timeline.shown[-1], speed)
                if timeline.at >= until:
                    break
                timeline.seek(timeline.at + 1)
                self._panel.redraw()
        finally:
            if self._task is asyncio.current_task():
                self._task = None
        self._panel.act(lambda: self._arrive(until))

    async def _animate_event(self, before: Position, event: Event, speed: float) -> None:
        began = time.monotonic()
        while (part := (time.monotonic() - began) * speed / seconds(event)) < 1:
            self._board.show_motion(before, event, part)
            await asyncio.sleep(_FRAME_SECONDS)
