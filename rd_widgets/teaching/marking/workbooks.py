"""The sheets of an .xlsx file as tables of text.

openpyxl reads each part. Its `load_workbook` is not used, because that goes through all of a sheet
that stores no size, and fills in every empty cell, before a limit can stop it.
"""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.teaching.marking.documents import office_parts
from rd_widgets.teaching.marking.tables import MOST_COLUMNS, TeachersTable, within_limits

_MOST_TAGS = 500_000  # outside the sheets: those parts are read whole
# Excel can also save as "Strict Open XML", which openpyxl would take to be empty.
_STRICT = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
_USUAL = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def workbook_sheets(raw: bytes) -> list[TeachersTable]:
    """Each sheet of an .xlsx file. Raises `RiverError`."""
    sheets = office_parts(raw, r"xl/(sharedStrings|styles|workbook|worksheets/[^/]+)\.xml")
    sheets = {name: xml.replace(_STRICT, _USUAL) for name, xml in sheets.items()}
    strings, styles, book = (
        sheets.pop(f"xl/{name}.xml", b"<none/>") for name in ("sharedStrings", "styles", "workbook")
    )
    if sum(xml.count(b"<") for xml in (strings, styles, book)) > _MOST_TAGS:
        raise RiverError(Message("table.workbook_too_big"))

    from openpyxl.reader.strings import read_string_table  # slow to load
    from openpyxl.worksheet._reader import WorkSheetParser

    try:
        with warnings.catch_warnings(action="ignore"):  # of what would be lost if it were saved
            texts, dates = read_string_table(io.BytesIO(strings)), _date_settings(styles, book)
            parsers = (
                WorkSheetParser(io.BytesIO(xml), texts, data_only=True, **dates)
                for xml in sheets.values()
            )
            return [within_limits(_rows(parser.parse())) for parser in parsers]
    except Exception:  # openpyxl has no error of its own for damage
        raise RiverError(Message("hand_in.cannot_be_opened")) from None


def _date_settings(styles: bytes, book: bytes) -> dict[str, Any]:
    """Which numbers are dates. A style that openpyxl refuses must not lock a teacher out."""
    from openpyxl.packaging.workbook import WorkbookPackage
    from openpyxl.styles.stylesheet import Stylesheet
    from openpyxl.utils.datetime import MAC_EPOCH
    from openpyxl.xml.functions import fromstring

    parse: Any = fromstring  # openpyxl's stubs refuse its own elements
    settings: dict[str, Any] = {}
    with suppress(Exception):
        sheet: Any = Stylesheet.from_tree(parse(styles))
        settings.update(date_formats=sheet.date_formats, timedelta_formats=sheet.timedelta_formats)
        package: Any = WorkbookPackage.from_tree(parse(book))
        if package.workbookPr.date1904:
            settings["epoch"] = MAC_EPOCH
    return settings


def _rows(stored: Iterable[tuple[int, list[dict[str, Any]]]]) -> Iterator[list[str]]:
    """Empty rows and cells need not be stored. Those at the end are left out."""
    last = 0
    for number, cells in stored:
        if filled := [cell for cell in cells if cell["value"] not in (None, "")]:
            row = [""] * min(max(cell["column"] for cell in cells), MOST_COLUMNS + 1)
            for cell in filled:
                row[min(cell["column"], len(row)) - 1] = _text(cell["value"])
            yield from ([] for _ in range(last + 1, number))
            yield row
            last = max(last + 1, number)


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # as many digits as a spreadsheet shows
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value).replace("_x000D_", "")  # a carriage return
