"""Scenes as SVG, for wherever no kernel runs. All text is escaped, and so stays text."""

import textwrap
from collections.abc import Iterable
from html import escape  # several times faster than MarkupSafe's on short names

from rd_widgets.common.text import Wording, sentences
from rd_widgets.common.text.translating import translated
from rd_widgets.drawing.highlights import Highlight, fault_highlights
from rd_widgets.drawing.scene import scene
from rd_widgets.drawing.shapes import Box, Oval, Polyline, Shape, Text, rectangle
from rd_widgets.drawing.theme import FONT, INK, SCREEN, WHAT_IF, Scenery
from rd_widgets.rules.narration import describe
from rd_widgets.rules.position import Position

SVG_STYLE = (  # the attributes that `elements` rely on
    f'font-family="{FONT}" font-weight="bold" text-anchor="middle" '
    'stroke-linejoin="round" stroke-linecap="round"'
)

WIDTH = 480  # pixels

_CAPTION_PIXELS = 13
_CAPTION_LINES = 8
_CAPTION_PAPER = "#fbf6e9"
_TALLEST = 0.95  # times the width


def position_svg(
    position: Position,
    caption: Wording = "",
    faults: Iterable[str] = (),
    highlights: Iterable[Highlight] = (),
    width: int = WIDTH,
    scenery: Scenery = SCREEN,
    more: Iterable[Shape] = (),
    *,
    tells_rules: bool = True,
) -> str:
    """A picture of a position, `width` pixels wide, with red highlights on any `faults`."""
    box, *layers = scene(position, (*highlights, *fault_highlights(faults)), scenery=scenery)
    width = fitted_width(box, width)
    shapes = [shape for layer in (*layers, more) for shape in layer]
    if tells_rules:
        strip, box = rules_strip(position, box, width)
        shapes += strip
    if caption:
        strip, box = _strip_below(box, width, str(caption), _CAPTION_PAPER, _CAPTION_LINES)
        shapes += strip
    return shapes_svg(shapes, box, width, label=sentences(caption, *describe(position)))


def fitted_width(box: Box, width: int) -> int:
    """So many pixels, or fewer if the picture would be too tall."""
    return min(width, round(width * _TALLEST * box.width / box.height))


def caption_strip(box: Box, width: int, words: str, lines: int) -> tuple[list[Shape], Box]:
    """A caption in a strip that always has room for so many lines, and the box that holds both."""
    return _strip_below(box, width, words, _CAPTION_PAPER, lines, lines)


def rules_strip(position: Position, box: Box, width: int) -> tuple[list[Shape], Box]:
    """Any switches that are on, in full under a picture, and the box that holds both."""
    notice = position.rules.notice
    return _strip_below(box, width, str(notice), WHAT_IF, None) if notice else ([], box)


def _strip_below(
    box: Box, width: int, words: str, paper: str, most_lines: int | None, fewest_lines: int = 0
) -> tuple[list[Shape], Box]:
    """Some lines of text under a picture, and the box that holds both."""
    size = _CAPTION_PIXELS * box.width / width
    lines = textwrap.wrap(
        translated(words), max(12, int(width / _CAPTION_PIXELS / 0.66)), max_lines=most_lines
    )
    top, height = box.top + box.height, size * (1.3 * max(len(lines), fewest_lines) + 0.8)
    shapes: list[Shape] = [rectangle(box.left, top, box.left + box.width, top + height, paper)]
    for row, line in enumerate(lines):
        shapes.append(Text(box.centre[0], top + size * (1.3 * row + 1), line, size, INK))
    return shapes, box._replace(height=box.height + height)


def shapes_svg(shapes: Iterable[Shape], box: Box, width: float, label: Wording = "") -> str:
    """Any shapes as an SVG document. `label` is what a screen reader says."""
    return svg_document(elements(shapes), box, width, label)


def svg_document(inside: str, box: Box, width: float, label: Wording) -> str:
    """The SVG element round some others. With no `label`, a screen reader passes over it."""
    words = _text(translated(label))
    spoken = f'role="img" aria-label="{words}"' if words else 'aria-hidden="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(_number, box))}" '
        f'width="{width}" height="{_number(width * box.height / box.width)}" '
        f'{spoken} style="max-width:100%;height:auto" {SVG_STYLE}>'
        f"{inside}</svg>"
    )


def elements(shapes: Iterable[Shape]) -> str:
    """Shapes as the inside of an SVG element that has `SVG_STYLE`."""
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    if isinstance(shape, Text):
        halo = f' paint-order="stroke"{_stroke(shape.halo, shape.halo_width)}' if shape.halo else ""
        return (
            f'<text x="{_number(shape.x)}" y="{_number(shape.baseline)}" fill="{shape.fill}" '
            f'font-size="{_number(shape.size)}"{halo}>{_text(translated(shape.text))}</text>'
        )
    stroke = _stroke(shape.stroke, shape.width)
    if isinstance(shape, Oval):
        x, y, rx, ry = map(_number, shape[:4])
        fill = shape.fill or "none"
        return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{fill}"{stroke}/>'
    points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
    if isinstance(shape, Polyline):
        dash = f' stroke-dasharray="{_number(shape.dash)}"' if shape.dash else ""
        return f'<polyline points="{points}" fill="none"{stroke}{dash}/>'
    return f'<polygon points="{points}" fill="{shape.fill or "none"}"{stroke}/>'


def _stroke(colour: str, width: float) -> str:
    return f' stroke="{colour}" stroke-width="{_number(width)}"' if colour else ""


def _number(value: float) -> str:
    return f"{round(value, 1):g}"


def _text(text: str) -> str:
    """XML cannot hold control characters at all, escaped or not."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))
