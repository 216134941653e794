"""What the class page and the slips share. Templates escape everything but the pictures."""

from functools import cache, lru_cache

import jinja2
from markupsafe import Markup

from rd_widgets.common.markup import tag
from rd_widgets.common.templates import templates_of
from rd_widgets.common.text.catalogues import Language
from rd_widgets.common.text.languages import current_language
from rd_widgets.drawing.art import heading_arrow
from rd_widgets.drawing.scene import bounds
from rd_widgets.drawing.shapes import placed
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, SCREEN
from rd_widgets.learning.console.screens import screens_html
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.puzzles.stars import star_text
from rd_widgets.rules.position import Position
from rd_widgets.teaching.marking.marks import Arrow

_LONGEST_LISTING = 5000
_PIXELS_PER_UNIT = 1.4
_WIDEST_PICTURE = 680


def template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


def listing(code: str, faulty_line: int = 0) -> Markup:
    """Code whose lines the style sheet numbers. A very long one is cut short."""
    shown = code.rstrip()
    if len(shown) > _LONGEST_LISTING:
        shown = f"{shown[:_LONGEST_LISTING]}…"
    lines = enumerate(shown.split("\n"), 1)
    spans = (tag("span", text, "\n", css="at" * (at == faulty_line)) for at, text in lines)
    return tag("pre", *spans)


def picture(
    position: Position, faults: tuple[str, ...], arrow: Arrow | None, on_paper: bool = False
) -> Markup:
    """All are at one scale, as far as they fit."""
    return _picture(position, faults, arrow, on_paper, current_language())


@lru_cache(maxsize=256)  # a class fails in the same few places
def _picture(
    position: Position, faults: tuple[str, ...], arrow: Arrow | None, on_paper: bool, _: Language
) -> Markup:
    width = min(round(bounds(position.board).width * _PIXELS_PER_UNIT), _WIDEST_PICTURE)
    more = placed(heading_arrow(), arrow[0], angle=arrow[1]) if arrow else ()
    return Markup(
        position_svg(
            position, faults=faults, width=width, scenery=PAPER if on_paper else SCREEN, more=more
        )
    )


@cache
def _environment() -> jinja2.Environment:
    return templates_of(
        __package__,
        language=current_language,
        listing=listing,
        markdown=markdown_html,
        picture=picture,
        screens=screens_html,
        star_text=star_text,
        tag=tag,
    )
