"""The board: a canvas to look at, under real buttons to click, tap and tab to."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from rd_widgets.common.static_files import static
from rd_widgets.common.text import say
from rd_widgets.drawing.highlights import Highlight, fault_highlights, handles
from rd_widgets.drawing.motion import in_motion
from rd_widgets.drawing.scene import bounds, framed, scene
from rd_widgets.drawing.shapes import Box
from rd_widgets.rules.events import Event
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.clicks import Click, zones_round_options
from rd_widgets.widgets.base.controls import HIDDEN, set_classes, show, write
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget
from rd_widgets.widgets.parts.canvas import Painter

_CROWDED_WIDTH = 360  # from here on, islands are too small to tap in half of a tablet's page


class ClickTargets(TranslatedWidget, anywidget.AnyWidget):
    """A layer over the canvas, with a button for each option. See `static/targets.js`."""

    _esm = static("targets.js")

    box = traitlets.List[float]([0, 0, 1, 1]).tag(sync=True)
    places = traitlets.List[Any]([]).tag(sync=True)  # name, x and y of each lit option
    zones = traitlets.List[Any]([]).tag(sync=True)  # groups of `ClickZone`
    takes_point = traitlets.Bool(False).tag(sync=True)
    label = traitlets.Unicode(say("picture.board")).tag(sync=True)
    # The pointer moves without the kernel, so the browser fills in its coordinates.
    pointer_label = traitlets.Unicode(say("picture.pointer", x="{x}", y="{y}")).tag(sync=True)


class BoardView:
    """Shows positions, under any switches that are on. Highlights of `option`s become buttons."""

    def __init__(
        self,
        panel: Panel,
        clicked: Callable[[Click], object] | None = None,
        *,
        tells_rules: bool = True,
    ) -> None:
        self._panel = panel
        self._clicked = clicked
        self._painter = Painter(panel.controls)
        self.box: Box | None = None  # set it to stop the view from following the board's size
        self.targets = panel.controls.own(ClickTargets())
        self.targets.on_msg(self._receive)
        self._tells_rules = tells_rules
        self._notice = panel.controls.html(css=f"rd-what-if {HIDDEN}")
        self._frame = panel.controls.box(self._painter.canvas, self.targets, css="rd-board")
        self._frame.layout = panel.controls.own(widgets.Layout())
        self.widget = panel.controls.box(self._notice, self._frame, css="rd-column rd-ruled")

    def show(
        self, position: Position, highlights: Iterable[Highlight] = (), *, takes_point: bool = False
    ) -> None:
        """Draw a position, with the pieces that the panel's last refusal blames marked in red."""
        refusal, box = self._panel.refusal, self._box_for(position)
        highlights = (*highlights, *fault_highlights(refusal.pieces if refusal else ()))
        self._painter.paint(scene(position, highlights, box=box))
        self._show_rules(position)
        lit = (h.place for h in highlights if h.style == "option" and isinstance(h.place, str))
        places = handles(position.board, dict.fromkeys(lit))
        zones = zones_round_options(position, places)
        self._set_targets(box, places, zones, takes_point=takes_point)

    def show_motion(self, before: Position, event: Event, part: float) -> None:
        """Draw one frame of an event."""
        box = self._box_for(before)
        self._painter.paint(in_motion(before, event, part, box))
        self._show_rules(before)
        self._set_targets(box, {}, [], takes_point=False)

    def _show_rules(self, position: Position) -> None:
        notice = position.rules.notice if self._tells_rules else None
        write(self._notice, notice)
        show(self._notice, notice)

    def _set_targets(
        self, box: Box, places: dict[str, Any], zones: list[Any], *, takes_point: bool
    ) -> None:
        # A style sheet can limit the board's height, to make room for the switches.
        set_classes(self._frame, "rd-board", crowded=box.width >= _CROWDED_WIDTH)
        aspect = round(box.width / box.height, 2)
        self._frame.layout.max_width = f"calc(var(--rd-board-height) * {aspect})"
        with self.targets.hold_sync():
            self.targets.box = list(box)
            self.targets.places = [[name, x, y] for name, (x, y) in places.items()]
            self.targets.zones = zones
            self.targets.takes_point = takes_point

    def _box_for(self, position: Position) -> Box:
        return framed(self.box or bounds(position.board))

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("shown"):
            self._painter.repaint()
        elif clicked := self._clicked:
            click = Click((round(message["x"]), round(message["y"])), message.get("place"))
            self._panel.act(lambda: clicked(click))
