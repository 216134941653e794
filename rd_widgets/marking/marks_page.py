"""The marks as one web page. The template escapes everything but the pictures."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import jinja2

from rd_widgets.drawing.markup import html, tag
from rd_widgets.drawing.svg import position_svg
from rd_widgets.marking.marks import ClassMarks, Mark
from rd_widgets.marking.own_files import MARKS_PAGE_GENERATOR
from rd_widgets.puzzle.stars import star_text
from rd_widgets.text import Message

_PICTURE_WIDTH = 400


class Failure(NamedTuple):
    """Runs of one task that stopped in the same way, and so share a picture."""

    anchor: str
    mark: Mark
    answers: Sequence[tuple[str, Mark]]  # with each pupil's name


def to_html(book: ClassMarks, *, whole: bool) -> str:
    """A `whole` document, or else the part that a notebook shows."""
    prefix = "" if whole else f"m{os.urandom(3).hex()}-"  # a notebook may show several
    failures = []
    links: dict[tuple[str, int], str] = {}
    for column in range(len(book.tasks)):
        alike = defaultdict(list)
        for row in book.rows:
            if (mark := row.marks[column]).passed is False:
                alike[mark.mistake_label, mark.explanation, mark.position].append((row.name, mark))
        found = []
        for number, answers in enumerate(sorted(alike.values(), key=len, reverse=True), 1):
            found.append(Failure(f"{prefix}run-{column + 1}-{number}", answers[0][1], answers))
            links |= {(name, column): found[-1].anchor for name, _ in answers}
        failures.append(found)
    sections = [(name, len(list(run))) for name, run in groupby(t.section for t in book.tasks)]
    return _template().render(
        book=book, whole=whole, sections=sections, failures=failures, links=links
    )


def _picture(mark: Mark) -> str:
    assert mark.position
    return position_svg(mark.position, faults=mark.faults, width=_PICTURE_WIDTH)


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        generator=MARKS_PAGE_GENERATOR,
        picture=_picture,
        star_text=star_text,
        tag=tag,
        say=lambda id, **arguments: html(Message(id, **arguments)),
    )
    return environment.get_template("marks_page.html")
