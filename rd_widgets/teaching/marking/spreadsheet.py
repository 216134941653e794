"""The marks as CSV, which spreadsheets open with their accents and without running a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rd_widgets.common.text import say
from rd_widgets.common.text.user_text import one_line
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.marks import ClassMarks, Edits, Mark, Row, Total
from rd_widgets.teaching.marking.records import RowRecord, digest, text_digest
from rd_widgets.teaching.marking.saved_sheet import SavedRow
from rd_widgets.teaching.marking.tables import Rows
from rd_widgets.teaching.marking.tasks import Task, TaskKind


def to_csv(
    book: ClassMarks, separator: str, own_headings: Sequence[str], left_over: Sequence[SavedRow]
) -> str:
    headings, *rows = to_rows(book, own_headings, left_over)
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel garbles accents
    sheet = csv.writer(text, delimiter=separator)
    sheet.writerow(map(cells.guarded, headings))
    comment = headings.index(cells.COMMENT)
    sheet.writerows(
        [cells.guarded(cell, is_comment=at == comment) for at, cell in enumerate(row)]
        for row in rows
    )
    return text.getvalue()


def csv_file(rows: Iterable[Iterable[str]]) -> bytes:
    """Any other table, which is just as safe to open."""
    csv.writer(text := io.StringIO()).writerows(map(cells.guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_rows(book: ClassMarks, own_headings: Sequence[str], left_over: Sequence[SavedRow]) -> Rows:
    """The teacher's own columns and `left_over` rows, from an earlier spreadsheet, come along."""
    totals = book.totals
    has_groups = any(row.group for row in book.rows)
    has_help = any(mark.help for row in book.rows for mark in row.marks)
    headings = [
        *(cells.PUPIL, *[cells.GROUP] * has_groups, *dict(_total_cells(totals, 0))),
        *map(cells.task_heading, book.tasks),
        *(cells.REASONS, *[cells.HELP] * has_help, cells.NOTES, cells.FILES),
        *(cells.COMMENT, *own_headings, cells.RECORD),
    ]
    lines = [
        _line(
            book,
            row,
            {**({cells.GROUP: row.group} if has_groups else {}), **dict(_total_cells(totals, at))},
        )
        for at, row in enumerate(book.rows)
    ]
    lines += [_left_over_line(book, row) for row in left_over]
    headings = list(dict.fromkeys(headings))
    return [headings, *([line.get(each, "") for each in headings] for line in lines)]


def _total_cells(totals: Sequence[Total], at: int) -> Iterator[tuple[str, str]]:
    """Two cells where pupils were set different numbers: Excel would take `3/5` for a date."""
    for total in totals:
        passes = str(total.passes[at])
        if total.is_same_for_all:
            yield say("marking.column_total", label=total.label, count=total.out_of), passes
        else:
            yield total.label, passes
            yield say("marking.column_out_of", label=total.label), str(total.set_counts[at])


def _line(book: ClassMarks, row: Row, first_cells: Mapping[str, str]) -> dict[str, str]:
    marks = list(zip(book.tasks, row.marks, strict=True))
    reasons = [_reason(task, mark) for task, mark in marks if mark.reason and not mark.passed]
    texts = {cells.REASONS: reasons, cells.NOTES: row.notes, cells.FILES: row.files}
    if helped := [f"{task.name}: {mark.effort}" for task, mark in marks if mark.help]:
        texts[cells.HELP] = helped
    others = {**first_cells, **{key: one_line(" | ".join(each)) for key, each in texts.items()}}
    given = {
        cells.task_heading(task): (cells.mark_cell(task, mark), digest(mark.answer))
        for task, mark in zip(book.tasks, row.given, strict=True)
    }
    return _cells_of(book, row.name, row.evidence, row.edits, given, others)


def _left_over_line(book: ClassMarks, row: SavedRow) -> dict[str, str]:
    others = {cells.NOTES: say("sheet.left_over")}
    return _cells_of(book, row.name, row.evidence, row.edits, {}, others)


def _cells_of(
    book: ClassMarks,
    name: str,
    evidence: frozenset[str],
    edits: Edits,
    given: Mapping[str, tuple[str, str]],
    others: Mapping[str, str],
) -> dict[str, str]:
    name = one_line(name)
    digests = {heading: text_digest(cells.guarded(text)) for heading, text in others.items()}
    record = RowRecord(book.course.id, name, evidence, given, edits.changes, digests)
    return {
        **edits.own_cells,
        **others,
        **{heading: cell for heading, (cell, _) in (*given.items(), *edits.changes.items())},
        **{cells.PUPIL: name, cells.COMMENT: edits.comment, cells.RECORD: record.code()},
    }


def _reason(task: Task, mark: Mark) -> str:
    return f"{task.name}: {mark.mistake if task.kind is TaskKind.PREDICTION else mark.reason}"
