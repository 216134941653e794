"""The spreadsheet of marks as an .xlsx file, in which no text is a formula."""

import io
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import FileInTheWayError, read_bytes
from rd_widgets.common.text import Message, say
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.documents import office_parts
from rd_widgets.teaching.marking.marks import ClassMarks
from rd_widgets.teaching.marking.records import digest
from rd_widgets.teaching.marking.saved_sheet import MOST_BYTES, SavedRow, check_not_open
from rd_widgets.teaching.marking.spreadsheet import to_rows
from rd_widgets.teaching.marking.tables import Rows
from rd_widgets.teaching.marking.workbooks import workbook_sheets

_ALWAYS_TEXT = (cells.PUPIL, cells.GROUP, cells.FILES, cells.COMMENT)
_WHOLE_NUMBER = re.compile("0|[1-9][0-9]{0,9}")
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _WIDEST = 6, 40  # characters
_DIGEST_LETTERS = 16
_CREATOR = "rd-widgets-marks"


def to_xlsx(book: ClassMarks, own_headings: Sequence[str], left_over: Sequence[SavedRow]) -> bytes:
    """It has the cells of `to_csv`."""
    from openpyxl import Workbook  # slow to load
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    rows = [[*map(_storable, row)] for row in to_rows(book, own_headings, left_over)]
    workbook = Workbook()
    workbook.properties.creator, workbook.properties.identifier = _CREATOR, _digest([rows])
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = say("export.sheet_title"), "B2"
    for column, (heading, *texts) in enumerate(zip(*rows, strict=True), 1):
        width = max(_NARROWEST, *map(len, [heading, *texts]))
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST) + 2
        for row, text in enumerate([heading, *texts], 1):
            if row > 1 and heading not in _ALWAYS_TEXT and _WHOLE_NUMBER.fullmatch(text):
                sheet.cell(row, column, int(text))
            elif text:
                cell = sheet.cell(row, column, text)
                cell.data_type, cell.quotePrefix = "s", True  # it stays text when it is edited too
        sheet.cell(1, column).font = Font(bold=True)
    workbook.save(content := io.BytesIO())
    return content.getvalue()


def check_workbook_place(path: Path, overwrite: bool) -> None:
    """Raises `RiverError` if writing a workbook there would fail, or lose something unasked."""
    if path.suffix.casefold() != ".xlsx":
        raise RiverError(Message("export.needs_xlsx", path=path))
    check_not_open(path)
    if os.path.lexists(path) and not overwrite and not is_untouched_workbook(path):
        raise FileInTheWayError(Message("export.workbook_in_the_way", path=path))


def is_untouched_workbook(path: Path) -> bool:
    """Whether a file's cells are as `to_xlsx` wrote them, so that replacing it loses nothing."""
    with suppress(RiverError):
        raw = read_bytes(path, limit=MOST_BYTES)
        return _digest([each.rows for each in workbook_sheets(raw)]).encode() in _properties(raw)
    return False


def is_marks_workbook(raw: bytes) -> bool:
    """Whether `to_xlsx` made it, whatever has been typed since. Raises `RiverError`."""
    return _CREATOR.encode() in _properties(raw)


def _properties(raw: bytes) -> bytes:
    return b"".join(office_parts(raw, r"docProps/core\.xml").values())


def _storable(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text[: cells.LONGEST_CELL])


def _digest(sheets: Sequence[Rows]) -> str:
    filled = [
        [[(at, text) for at, text in enumerate(row) if text] for row in rows] for rows in sheets
    ]
    return digest(ascii(filled), _DIGEST_LETTERS)
