"""The marks as CSV, which spreadsheets open with their accents and without running a formula."""

import csv
import io
import re

from rd_widgets.marking.marks import ClassMarks, Mark
from rd_widgets.marking.tasks import Task, TaskKind
from rd_widgets.text import say
from rd_widgets.text.user_text import one_line

_LONGEST_CELL = 32_000  # Excel's limit


def to_csv(book: ClassMarks, *, semicolons: bool) -> str:
    totals = book.totals
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel garbles accents
    sheet = csv.writer(text, delimiter=";" if semicolons else ",")
    heading = [
        say("marking.column_pupil"),
        *(say("marking.column_total", label=each.label, count=each.out_of) for each in totals),
        *map(_column_name, book.tasks),
        *(say("marking.column_reasons"), say("marking.column_notes"), say("marking.column_files")),
    ]
    sheet.writerow(map(_as_text, heading))
    for at, row in enumerate(book.rows):
        marks = list(zip(book.tasks, row.marks, strict=True))
        reasons = [_reason(task, mark) for task, mark in marks if mark.reason and not mark.passed]
        sheet.writerow(
            [_as_text(row.name), *(total.passes[at] for total in totals)]
            + [_score(task, mark) for task, mark in marks]
            + [_as_text(" | ".join(texts)) for texts in (reasons, row.notes, row.files)]
        )
    return text.getvalue()


def _column_name(task: Task) -> str:
    is_puzzle = task.kind is TaskKind.PUZZLE
    return say("marking.column_stars", name=task.name) if is_puzzle else task.name


def _reason(task: Task, mark: Mark) -> str:
    return f"{task.name}: {mark.mistake if task.kind is TaskKind.PREDICTION else mark.reason}"


def _score(task: Task, mark: Mark) -> int | str:
    if mark.passed is None:
        return ""
    return mark.stars if task.kind is TaskKind.PUZZLE else int(mark.passed)


def _as_text(text: str) -> str:
    """One line that no spreadsheet takes for a formula, whichever separator it splits at."""
    line = one_line(text)[:_LONGEST_CELL]
    return re.sub(r"""(^|[;,])(?=[ "]*[=+\-@＝＋－＠])""", r"\1'", line)
