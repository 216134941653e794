"""What the course's widgets share: their styles, a strip of small pictures, and a pupil's code."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import CodeType

import anywidget
from markupsafe import Markup

from rd_widgets.drawing.markup import html, tag
from rd_widgets.drawing.svg import position_svg
from rd_widgets.execution.sources import SourceLine, lines_of
from rd_widgets.plans.view import open_spans
from rd_widgets.rules.position import Position
from rd_widgets.widgets.browser import static
from rd_widgets.widgets.controls import Controls, set_classes, show
from rd_widgets.widgets.panel import Panel

_PRINTED_LINES = 40


class _Styles(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.style.display = 'none'; } };"
    _css = static("course.css")


class CoursePanel(Panel):
    """A panel with the course's styles."""

    def lay_out(self, *children: object) -> None:
        super().lay_out(self.controls.own(_Styles()), *children)


class Thumbnails:
    """A small picture for each try, marked pass or fail. It opens on the first that failed."""

    def __init__(
        self,
        controls: Controls,
        tries: Sequence[tuple[str, Position, bool]],
        opened: Callable[[], object],
    ) -> None:
        self._passes = [passed for *_, passed in tries]
        self._opened = opened
        self.current = self._passes.index(False) if False in self._passes else 0
        self._tiles = [
            controls.box(
                controls.html(
                    Markup(position_svg(position, highlights=open_spans(position), width=160))
                ),
                controls.button(f"{tick(passed)} {label}", partial(self._open, index)),
            )
            for index, (label, position, passed) in enumerate(tries if len(tries) > 1 else ())
        ]
        self.widget = controls.box(*self._tiles, css="rd-strip")
        show(self.widget, self._tiles)

    def show(self) -> None:
        for index, tile in enumerate(self._tiles):
            passed = self._passes[index]
            set_classes(
                tile, "rd-try", passed=passed, failed=not passed, open=index == self.current
            )

    def _open(self, index: int) -> None:
        self.current = index
        self._opened()


def tick(passed: bool) -> str:
    """Pass or fail, without relying on colour."""
    return "✓" if passed else "✗"


def listing(
    functions: Iterable[CodeType], lit: Sequence[SourceLine], *, faulty: bool = False
) -> Markup:
    """A pupil's functions, with line numbers. The last of the `lit` lines is scrolled to."""
    rows = []
    lines = dict.fromkeys(line for code in functions for line in lines_of(code))
    cells = [line.file for line in lines]
    for line in sorted(lines, key=lambda line: (cells.index(line.file), line.number)):
        css = "rd-line" + " rd-lit" * (line in lit) + " rd-faulty" * (faulty and line in lit)
        css += " rd-current" * (line in lit[-1:])
        rows.append(tag("div", tag("span", line.number), tag("code", line.text), css=css))
    return html(*rows)


def printout(text: str) -> Markup:
    """What a pupil's code has printed, with the middle left out if it runs on."""
    lines = [line[:200] for line in text.splitlines()]
    if len(lines) > _PRINTED_LINES:
        half = _PRINTED_LINES // 2
        lines[half:-half] = [f"… {len(lines) - _PRINTED_LINES} more lines …"]
    *earlier, last = lines or [""]
    return html(*(tag("pre", line) for line in earlier), tag("pre", last, css="rd-current"))
