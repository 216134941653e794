"""A page on which an author sees exercises as pupils will: the brief, and every river."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.drawing.scene import bounds
from rd_widgets.drawing.svg import position_svg
from rd_widgets.learning.courses.briefs import markdown_html
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.rules.position import Position

_HEAD = Markup(
    '<!doctype html><meta charset="utf-8">'
    "<style>body{font:15px sans-serif} svg{margin:3px;vertical-align:top}</style>"
)
_PIXELS_PER_UNIT = 0.9


def proof_sheet(exercises: Iterable[Exercise], folder: Path | None) -> str:
    """An HTML page. All rivers are at one scale, so that one too long for a screen stands out."""
    return str(html(_HEAD, *(_section(each, folder) for each in exercises)))


def _section(exercise: Exercise, folder: Path | None) -> Markup:
    pictures = (
        Markup(position_svg(each, width=round(bounds(each.board).width * _PIXELS_PER_UNIT)))
        for each in _positions(exercise)
    )
    heading = tag("h3", exercise.title, " ", tag("code", exercise.name))
    return tag("section", heading, markdown_html(exercise.brief, folder), *pictures)


def _positions(exercise: Exercise) -> list[Position]:
    if rivers := getattr(exercise, "river_set", None):
        return [river.puzzle.position for river in rivers.seen]
    return [exercise.puzzle.position] if exercise.puzzle else []
