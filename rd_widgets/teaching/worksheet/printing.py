"""`make_worksheet`: from names to the two files."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike, given_path, is_page_name, write_text
from rd_widgets.common.text import Message, say
from rd_widgets.common.text.user_text import printable
from rd_widgets.learning.courses.bundled import CourseSource
from rd_widgets.puzzles.solver.limits import TIME_LIMIT, Limit
from rd_widgets.teaching.worksheet.choosing import SheetSource, choose
from rd_widgets.teaching.worksheet.pages import answer_key, worksheet


class Worksheet(NamedTuple):
    """The files of the pupils' `pages` and of the `key`, and `notes` on what they lack."""

    pages: Path
    key: Path
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join([*self.notes, say("worksheet.wrote", pages=self.pages, key=self.key)])


def make_worksheet(
    *sources: SheetSource,
    out: PathLike = "worksheet.html",
    course: CourseSource = None,
    lesson: int | None = None,
    group: str | None = None,
    overwrite: bool = False,
    time_limit: float = TIME_LIMIT,
) -> Worksheet:
    """Write puzzles and exercises as pages to print, with the answer key in a second file.

    Name puzzles, or a course and then any of its exercises. `time_limit` is for each puzzle.

    >>> sheet = rd.make_worksheet("first-steps", "missing-plank", out="monday.html")
    >>> sheet.pages.name, sheet.key.name
    ('monday.html', 'monday-answers.html')
    """
    out = given_path(out)
    if not is_page_name(out):
        raise RiverError(Message("cli.needs_html", path=out))
    Limit(time_limit)  # refuses a wrong one before any work is done
    key, items = out.with_stem(f"{out.stem}-answers"), choose(sources, course, lesson, group)
    if not items:
        raise RiverError(Message("worksheet.nothing"))
    for path in (out, key):
        if os.path.lexists(path) and not overwrite:
            raise RiverError(Message("worksheet.in_the_way", path=path))
    pages, notes = worksheet(items), list[Message]()
    answers = answer_key(items, time_limit=time_limit, waiting=_show, lacking=notes.append)
    write_text(out, pages, overwrite=True)
    write_text(key, answers, overwrite=True)
    return Worksheet(out, key, tuple(printable(str(note)) for note in notes))


def _show(progress: Message) -> None:
    print(progress, file=sys.stderr, flush=True)
