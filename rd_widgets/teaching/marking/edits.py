"""Putting what the teacher typed into an earlier spreadsheet on the rows of a new marking."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.marks import Change, ClassMarks, Edits, Row
from rd_widgets.teaching.marking.names import words
from rd_widgets.teaching.marking.records import digest
from rd_widgets.teaching.marking.saved_sheet import SavedRow, SavedSheet
from rd_widgets.teaching.marking.tasks import Task

_NUMBERED = re.compile(r" #\d+\b")  # such a name may pass to a namesake


class EditedRows(NamedTuple):
    rows: Sequence[Row]
    left_over: Sequence[SavedRow] = ()  # those with edits that match no row


def is_same_marking(sheet: SavedSheet, book: ClassMarks) -> bool:
    """Whether a spreadsheet is of this work and this class, and not last week's."""
    headings = set(map(cells.task_heading, book.tasks))
    is_same_work = sheet.course == book.course.id and bool(headings & sheet.task_headings)
    had_no_tasks = sheet.course is not None and not sheet.task_headings  # the course was not named
    in_common = sum(map(bool, _matches(sheet.rows, book.rows)))
    is_same_class = in_common > 0 and 2 * in_common >= min(len(sheet.rows), len(book.rows))
    return (is_same_work or had_no_tasks) and is_same_class


def with_edits(sheet: SavedSheet, book: ClassMarks) -> EditedRows:
    """Raises `RiverError` for a cell that is no mark."""
    rows, used = [], set()
    for row, matches in zip(book.rows, _matches(sheet.rows, book.rows), strict=True):
        row = row._replace(marks=row.given, edits=Edits())
        for saved in matches:
            if not _conflict(row.edits, saved.edits):
                row = _edited(row, saved, sheet, book.tasks)
                used.add(saved.place)
        rows.append(row)
    left_over = [row for row in sheet.rows if row.place not in used and any(row.edits)]
    return EditedRows(rows, left_over)


def _matches(saved_rows: Sequence[SavedRow], rows: Sequence[Row]) -> list[list[SavedRow]]:
    """For each row, those that were it: first by name, and then by work that was only theirs."""
    owners = Counter(each for saved in saved_rows for each in saved.evidence)
    by_name: list[list[SavedRow]] = [[] for _ in rows]
    by_work: list[list[SavedRow]] = [[] for _ in rows]
    for saved in saved_rows:
        own = {each for each in saved.evidence if owners[each] == 1}
        named = [at for at, row in enumerate(rows) if row.name == saved.name] or [
            at for at, row in enumerate(rows) if words(row.name) == words(saved.name)
        ]
        with_work = [at for at, row in enumerate(rows) if row.evidence & own]
        if not with_work:  # others handed in the very same work
            shared = (at for at, row in enumerate(rows) if row.evidence & saved.evidence)
            with_work = [at for at in shared if words(saved.name) in _names_in(rows[at].name)]
        if own and _NUMBERED.search(saved.name):
            named = [at for at in named if at in with_work]
        if len(named) == 1:
            by_name[named[0]].append(saved)
        elif len(with_work) == 1:
            by_work[with_work[0]].append(saved)
    return [[*first, *second] for first, second in zip(by_name, by_work, strict=True)]


def _names_in(name: str) -> list[tuple[str, ...]]:
    """A row may have been given the name of a folder above or below, as in `9A/Pupil One`."""
    return [words(part) for part in name.split("/")]


def _conflict(ours: Edits, theirs: Edits) -> bool:
    changes = (
        ours.changes.get(key, each).cell != each.cell for key, each in theirs.changes.items()
    )
    own_cells = (ours.own_cells.get(key, each) != each for key, each in theirs.own_cells.items())
    return any(changes) or any(own_cells)


def _edited(row: Row, saved: SavedRow, sheet: SavedSheet, tasks: Sequence[Task]) -> Row:
    marks, changes, remarks = list(row.marks), dict(saved.edits.changes), list(row.remarks)
    headings = list(map(cells.task_heading, tasks))
    for at, (heading, task, given) in enumerate(zip(headings, tasks, row.given, strict=True)):
        if heading not in changes:
            continue
        (cell, answer), now = changes[heading], digest(given.answer)
        changed = cells.changed_mark(task, given, cell)
        if changed is None:
            raise sheet.error(saved.place, heading, _bad_mark(cell, task, row))
        given_cell = cells.mark_cell(task, given)
        if answer and answer != now:
            yours, ours = (each or Message("sheet.empty") for each in (cell, given_cell))
            remarks.append(
                Message("sheet.new_answer", task=quoted(task.title), yours=yours, given=ours)
            )
        if cell != given_cell:
            marks[at] = changed
        if not answer or cell == given_cell:
            changes[heading] = Change(cell, now)
        if not answer and cell == given_cell:
            del changes[heading]
    remarks += _remarks_on(changes, headings, saved)
    comments = dict.fromkeys(filter(None, (row.comment, saved.edits.comment)))
    own_cells = {**row.edits.own_cells, **saved.edits.own_cells}
    edits = Edits("\n".join(comments), {**row.edits.changes, **changes}, own_cells)
    return row._replace(marks=marks, remarks=remarks, edits=edits)


def _remarks_on(
    changes: dict[str, Change], headings: Sequence[str], saved: SavedRow
) -> Iterator[Wording]:
    if cells.is_date(saved.edits.comment):
        yield Message("sheet.comment_is_a_date", comment=quoted(saved.edits.comment))
    if gone := [heading for heading in changes if heading not in headings]:
        yield Message("sheet.task_gone", tasks=gone)
    if changes and not saved.has_record:
        yield Message("sheet.typed_row", tasks=changes)


def _bad_mark(cell: str, task: Task, row: Row) -> Message:
    marks = [*cells.scores(task), quoted(cells.NOT_SET)]
    return Message(
        "sheet.bad_mark", value=quoted(cell), task=task.name, name=quoted(row.name), marks=marks
    )
