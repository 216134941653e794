"""A page on which an author sees exercises as pupils will: the brief, and every river."""

from collections.abc import Iterable

from markupsafe import Markup

from rd_widgets.common.templates import Macros
from rd_widgets.drawing.scene import bounds
from rd_widgets.drawing.svg import position_svg
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.puzzles.model import Puzzle

_PIXELS_PER_UNIT = 0.9


def _picture(river: Puzzle) -> Markup:
    width = round(bounds(river.position.board).width * _PIXELS_PER_UNIT)
    return Markup(position_svg(river.position, width=width))


_parts = Macros(__name__, markdown_html=markdown_html, picture=_picture)


def proof_sheet(exercises: Iterable[Exercise]) -> str:
    """An HTML page. All rivers are at one scale, so that one too long for a screen stands out."""
    return str(_parts.sheet(exercises))
