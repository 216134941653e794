"""Playing a timeline on a board: run, pause, step both ways, scrub and set the speed."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Generic

import anywidget
import traitlets

from rd_widgets.common.markup import css_classes
from rd_widgets.common.static_files import static
from rd_widgets.common.text import Message, say
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.motion import STEP_SECONDS, seconds
from rd_widgets.rules.events import Event
from rd_widgets.rules.position import Position
from rd_widgets.screens.speeds import Speed
from rd_widgets.widgets.base.controls import REPEATS, Action
from rd_widgets.widgets.base.event_loop import has_event_loop
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget
from rd_widgets.widgets.parts.board import BoardView
from rd_widgets.widgets.parts.timeline import EntryT, Timeline

_FRAME_SECONDS = 1 / 25


class PlayVerb(Enum):
    """What the button that starts a replay is called. Only `RUN` is its panel's main button."""

    RUN = "run"
    REPLAY = "replay"
    PLAY = "play"

    @property
    def label(self) -> Message:
        return Message(f"playback.verb_{self.value}")


class TimelineSlider(TranslatedWidget, anywidget.AnyWidget):
    """A slider. ipywidgets' own reports an old value as a person's doing when its range changes."""

    _esm = static("timeline_slider.js")

    progress = traitlets.List[int]([0, 0]).tag(sync=True)  # the step, and how many there are
    label = traitlets.Unicode(say("playback.slider")).tag(sync=True)
    # The browser fills in the numbers.
    value_label = traitlets.Unicode(
        say("playback.slider_value", step="{step}", steps="{steps}")
    ).tag(sync=True)


class Replay(Generic[EntryT]):
    """The playback bar. The panel is refreshed at every step, and should then call `show`.

    Entries that are the game's events are animated. For any other, the board stands still.
    `on_use` is called before any control acts.
    """

    def __init__(
        self,
        panel: Panel,
        board: BoardView,
        start: Position,
        *,
        verb: PlayVerb = PlayVerb.RUN,
        on_use: Action = lambda: None,
    ) -> None:
        self.timeline: Timeline[EntryT] = Timeline(start)
        self._panel, self._board, self._verb = panel, board, verb
        self._on_use = on_use
        self._task: asyncio.Task[None] | None = None
        self._is_paused_by_user = False
        controls = panel.controls
        look = css_classes("rd-run", primary=verb is PlayVerb.RUN)
        self._play = controls.button(verb.label, self.toggle, css=look)
        self._slider = controls.own(TimelineSlider())
        self._slider.on_msg(lambda _, message, __: panel.act(lambda: self._receive(message)))
        self._speed = controls.dropdown(
            Message("playback.speed"), {speed: speed.label for speed in Speed}, value=Speed.NORMAL
        )
        back = controls.button(
            Message("playback.back"), lambda: self.step(-1), REPEATS, Message("playback.back_tip")
        )
        forward = controls.button(
            Message("playback.step"), lambda: self.step(1), REPEATS, Message("playback.step_tip")
        )
        self.widget = controls.box(
            self._play, back, forward, self._slider, self._speed, css="rd-row rd-playback"
        )

    @property
    def is_playing(self) -> bool:
        return self._task is not None

    def load(self, start: Position, entries: Iterable[EntryT], at: int = 0) -> None:
        """Stop, and replace the timeline."""
        self.stop()
        self.timeline = Timeline(start, entries)
        self.timeline.seek(at)

    def extend(self, entries: Sequence[EntryT]) -> None:
        """Add entries at the end, and play on into them unless the user has paused or gone back."""
        is_waiting = self.timeline.at_end and not (self.is_playing or self._is_paused_by_user)
        self.timeline.extend(entries)
        if entries and is_waiting:
            self.play()

    def play(self, steps: int | None = None) -> None:
        """Play on from where the timeline is, to its end or for so many steps."""
        self.stop()
        timeline = self.timeline
        until = None if steps is None else timeline.at + steps
        if has_event_loop() and self._speed.value is not Speed.INSTANT and not timeline.at_end:
            timeline.seek(timeline.at + 1)  # at once, so that quick clicks each count
            # A task, because a loop that slept here would keep the kernel from hearing Pause.
            self._task = self._panel.spawn(self._animate(until))
        else:
            self._arrive(until)

    def stop(self) -> None:
        """Stop any animation, at the step that it was showing."""
        if self._task:
            self._task.cancel()
        self._task = None
        self._is_paused_by_user = False

    def toggle(self) -> None:
        """Pause, go on, or start again from the end."""
        if self.is_playing:
            self._pause()
            return
        self._on_use()
        if self.timeline.at_end:  # a pause in the last step leaves it there too
            self.timeline.seek(self.timeline.at - 1 if self._is_paused_by_user else 0)
        self.play()

    def step(self, by: int) -> None:
        """Play so many steps or, if `by` is negative, go back at once."""
        self._on_use()
        if by > 0:
            self.play(steps=by)
        else:
            self.stop()
            self.timeline.seek(self.timeline.at + by)

    def show(self, highlights: Iterable[Highlight] = ()) -> None:
        """Update the bar, and draw the board unless it is in motion. Playing hides `highlights`."""
        if not self.is_playing:
            self._board.show(self.timeline.position, highlights)
        elif not isinstance(self.timeline.shown[-1], Event):
            self._board.show(self.timeline.position)
        self.show_controls()

    def show_controls(self) -> None:
        """Update the bar alone, while the board shows something else."""
        goes_on = self._is_paused_by_user and self._verb is PlayVerb.REPLAY
        verb = PlayVerb.PLAY if goes_on else self._verb
        label = Message("playback.pause") if self.is_playing else verb.label
        with self._play.hold_sync():
            self._play.description = str(label)
            (self._play.add_class if self.is_playing else self._play.remove_class)("rd-pauses")
        self._slider.progress = [self.timeline.at, self.timeline.steps]

    def _receive(self, message: dict[str, int]) -> None:
        if "step" in message:
            self._scrub(message["step"])
        elif self.is_playing:
            self._pause()

    def _pause(self) -> None:
        self.stop()
        self._is_paused_by_user = True

    def _scrub(self, step: int) -> None:
        self._on_use()
        self.stop()
        self.timeline.seek(step)

    def _arrive(self, step: int | None) -> None:
        self._task = None
        self.timeline.seek(self.timeline.steps if step is None else step)

    async def _animate(self, until: int | None) -> None:
        """Play up to a step or, with None, to the end, which may move meanwhile."""
        timeline = self.timeline
        try:
            while self._speed.value is not Speed.INSTANT:
                await self._animate_latest(self._speed.value)
                if timeline.at_end or timeline.at == until:
                    break
                timeline.seek(timeline.at + 1)
                self._panel.redraw()
        finally:
            if self._task is asyncio.current_task():
                self._task = None
        if self._verb is PlayVerb.REPLAY and timeline.at_end:
            self._slider.send({"ended": True})
        self._panel.act(lambda: self._arrive(until))

    async def _animate_latest(self, speed: Speed) -> None:
        before, entry = self.timeline.position_before, self.timeline.shown[-1]
        await self._move(speed, [(self._board, before, entry)] if isinstance(entry, Event) else [])

    async def _move(self, speed: Speed, motions: list[tuple[BoardView, Position, Event]]) -> None:
        """With reduced motion, each board shows where its event ends, for as long."""
        longest = max((seconds(event) for *_, event in motions), default=STEP_SECONDS)
        duration = longest / speed.value
        if self._panel.bridge.reduces_motion or not motions:
            for board, _, event in motions:
                board.show(event.after)
            await asyncio.sleep(duration)
            return
        began = time.monotonic()
        while (part := (time.monotonic() - began) / duration) < 1:
            for board, before, event in motions:
                board.show_motion(before, event, part)
            await asyncio.sleep(_FRAME_SECONDS)
