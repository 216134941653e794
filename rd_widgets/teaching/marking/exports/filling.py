"""`filled_export`: the teacher's own Moodle or Canvas export, with the marks in it."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.user_text import one_line
from rd_widgets.teaching.marking.exports.matching import match_export
from rd_widgets.teaching.marking.exports.reading import read_export
from rd_widgets.teaching.marking.marks import ClassMarks, Mark, Row
from rd_widgets.teaching.marking.roster import RosterEntry
from rd_widgets.teaching.marking.tasks import TaskKind


class FilledExport(NamedTuple):
    """A CSV file to upload to the platform, and what the teacher should check first."""

    content: bytes
    platform: str  # its name, as people write it
    notes: Sequence[Message]


def filled_export(
    raw: bytes, book: ClassMarks, entries: Sequence[RosterEntry], column: str = ""
) -> FilledExport:
    """`entries[i]` is the pupil of `book.rows[i]`. Raises `RiverError`.

    In Canvas, the scores go under `column`, or else under the book's title.
    """
    file = read_export(raw)
    scored = [_scored_marks(book, row) for row in book.rows]
    shares = list(map(_share_passed, scored))
    if not (most_set := max(map(len, scored), default=0)):
        raise RiverError(Message("export.nothing_set"))
    file.table.choose_column(one_line(column or book.title), most_set)
    found, doubts = match_export(list(file.table.pupils()), entries)
    named = defaultdict(list)  # by the id of a note
    for pupil, id in sorted(doubts.items()):
        named[id].append(pupil.label)
    for pupil, at in found.items():
        if shares[at] is None:
            named["export.no_score"].append(pupil.label)
        for id in file.table.fill(pupil, shares[at], book.rows[at].comment.strip()):
            named[id].append(pupil.label)
    notes = [Message(id, names=names) for id, names in named.items()]
    given = set(found.values())
    unused = (row for at, row in enumerate(book.rows) if at not in given and shares[at] is not None)
    if left_out := [quoted(row.name) for row in unused]:
        notes.append(Message("export.left_out", names=left_out))
    if file.code_page:
        notes.append(Message("export.code_page", code_page=file.code_page))
    return FilledExport(file.to_bytes(), file.table.platform, notes)


def _scored_marks(book: ClassMarks, row: Row) -> list[Mark]:
    """Not the extras. A wrong prediction is part of learning, so those count only by themselves."""
    required = book.required_of(row)
    others = [at for at in required if book.tasks[at].kind is not TaskKind.PREDICTION]
    return [row.marks[at] for at in others or required]


def _share_passed(marks: Sequence[Mark]) -> Fraction | None:
    """None without work, which may only have gone astray: a zero is the teacher's to give."""
    if all(mark.passed is None for mark in marks):
        return None
    return Fraction(sum(bool(mark.passed) for mark in marks), len(marks))
