"""Painting scenes on ipycanvas. This is the one place that knows its private canvas manager."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from ipycanvas import Canvas, MultiCanvas
from ipycanvas.canvas import COMMANDS

from rd_widgets.common.text.languages import language_changes
from rd_widgets.common.text.translating import translated
from rd_widgets.drawing.scene import TALLEST_ASPECT, Scene
from rd_widgets.drawing.shapes import Box, Oval, Polyline, Shape, Shapes, Text
from rd_widgets.drawing.theme import FONT
from rd_widgets.widgets.base.controls import Controls

WIDTH = 1100  # twice the size on screen, to be crisp on dense displays
# Resizing a canvas wipes it, so a flatter board is painted at the top and the page crops the rest.
HEIGHT = round(WIDTH / TALLEST_ASPECT)

CanvasCommand = list[Any]


class Painter:
    """A canvas with a layer for each of a scene's. Only layers that changed are sent again."""

    def __init__(self, controls: Controls) -> None:
        self.canvas = controls.own(MultiCanvas(3, width=WIDTH, height=HEIGHT))
        self._layers = [controls.own(self.canvas[index]) for index in range(3)]
        self._scene: Scene | None = None
        self.canvas.on_client_ready(self.repaint)

    def paint(self, scene: Scene) -> None:
        """Show a scene."""
        last, self._scene = self._scene, scene
        stale = [
            (layer, _frame(shapes, scene.box))
            for at, (layer, shapes) in enumerate(zip(self._layers, scene[1:], strict=True), 1)
            if last is None or last.box != scene.box or last[at] != shapes
        ]
        with self._one_message() as manager:
            for layer, commands in stale:
                for command in commands:
                    manager.send_command(layer, command)

    def repaint(self) -> None:
        """Send everything again, for a page that has just been loaded."""
        scene, self._scene = self._scene, None
        if scene:
            self.paint(scene)

    @contextmanager
    def _one_message(self) -> Iterator[Any]:
        """As `hold_canvas`, but safe after a page reload and after an error."""
        manager = self.canvas._canvas_manager
        manager._current_canvas = None  # Python remembers it, but a reloaded page does not
        held, manager._caching = manager._caching, True
        try:
            yield manager
            manager.flush()
        finally:
            manager._caching = held


# Commands are built here rather than through Canvas's methods, so that each shape's can be kept:
# validating the colours of a full board anew takes longer than all the rest of a click.


def _frame(shapes: Shapes, box: Box) -> list[CanvasCommand]:
    scale = WIDTH / box.width
    return [
        _call("resetTransform"),
        _call("clearRect", 0, 0, WIDTH, HEIGHT),
        _call("setTransform", scale, 0, 0, scale, -box.left * scale, -box.top * scale),
        *(_set("line_cap", "round"), _set("line_join", "round"), _set("text_align", "center")),
        *(command for shape in shapes for command in _commands(shape)),
    ]


@lru_cache(maxsize=2048, typed=True)
def _commands(shape: Shape) -> list[CanvasCommand]:
    if isinstance(shape, Text):
        words = translated(shape.text), shape.x, shape.baseline
        halo = [*_pen(shape.halo, shape.halo_width), _call("strokeText", *words)]
        font = _set("font", f"bold {shape.size:.1f}px {FONT}")
        return [
            font,
            *(halo if shape.halo else ()),
            _set("fill_style", shape.fill),
            _call("fillText", *words),
        ]
    commands = [_call("beginPath")]
    if isinstance(shape, Oval):
        # A negative radius would stop all drawing on the page for good.
        commands.append(
            _call("ellipse", shape.x, shape.y, abs(shape.rx), abs(shape.ry), 0, 0, math.tau)
        )
    else:
        commands += [_call("lineTo", x, y) for x, y in shape.points]
    if isinstance(shape, Polyline):
        commands += [*_pen(shape.stroke, shape.width), _call("stroke")]
        if shape.dash:
            return [_call("setLineDash", [shape.dash] * 2), *commands, _call("setLineDash", [])]
        return commands
    commands.append(_call("closePath"))
    if shape.fill:
        commands += [_set("fill_style", shape.fill), _call("fill")]
    if shape.stroke:
        commands += [*_pen(shape.stroke, shape.width), _call("stroke")]
    return commands


language_changes.add(_commands.cache_clear)


def _pen(colour: str, width: float) -> list[CanvasCommand]:
    return [_set("stroke_style", colour), _set("line_width", width)]


def _call(name: str, *arguments: object) -> CanvasCommand:
    return [COMMANDS[name], arguments]


def _set(attribute: str, value: object) -> CanvasCommand:
    return _call("set", Canvas.ATTRS[attribute], value)
