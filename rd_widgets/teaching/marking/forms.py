"""The table of a form's answers, and who gave each."""

from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.teaching.marking.hand_ins import Naming, Sender
from rd_widgets.teaching.marking.name_columns import NameColumns
from rd_widgets.teaching.marking.names import tidy
from rd_widgets.teaching.marking.pasted_codes import has_code
from rd_widgets.teaching.marking.tables import MOST_TITLE_ROWS, readings
from rd_widgets.teaching.marking.workbooks import workbook_sheets

_Table = Sequence[Sequence[str]]

_NO_ACCOUNT = "anonymous"  # as Microsoft Forms fills it in
_ROW_NUMBER = "id"  # its heading there


class Response(NamedTuple):
    """One row below the headings."""

    row: int
    sender: Sender | None
    text: str


def in_workbook(raw: bytes) -> list[Response]:
    """The responses on each sheet of an .xlsx file. Raises `RiverError`."""
    found = []
    for rows, _, problem in workbook_sheets(raw):
        if problem:
            raise RiverError(problem)
        found += _responses(rows)
    return found


def in_csv(text: str) -> list[Response]:
    """The separator is the one that gives the first row with a code as many cells as one above."""

    def fit(rows: _Table) -> tuple[bool, int]:
        at = _first_code(rows)
        width = 0 if at is None else len(rows[at])
        return width > 1 and width in map(len, rows[:at]), width

    if not has_code(text):
        return []
    tables = list(readings(text))
    best = max(tables, key=lambda table: fit(table.rows))
    fits_headings, _ = fit(best.rows)
    if best.problem or (not fits_headings and any(table.problem for table in tables)):
        return []  # its codes are then found as in any other text
    return _responses(best.rows)


def _responses(rows: _Table) -> list[Response]:
    """Nothing, unless some row has a progress code and the table is more than that one cell."""
    first = _first_code(rows)
    if first is None or sum(bool(cell.strip()) for row in rows for cell in row) == 1:
        return []
    above = [
        NameColumns.under(["" if cell.casefold() == _ROW_NUMBER else cell for cell in row])
        for row in rows[: min(first, MOST_TITLE_ROWS)]
    ]
    top = max(
        range(len(above)),
        key=lambda at: (above[at].known_count, sum(map(bool, rows[at]))),
        default=-1,
    )
    columns = above[top] if above else NameColumns([], [])
    if not above and len(rows[first]) == 2:  # a teacher's own list of names and codes
        columns = NameColumns(["", ""], ["name", "name"])
    return [
        Response(at + 1, _sender(columns, row), "\n,".join(row))
        for at, row in enumerate(rows)
        if at > top and any(map(str.strip, row)) and row not in rows[top : top + 1]
    ]


def _first_code(rows: _Table) -> int | None:
    return next((at for at, row in enumerate(rows) if any(map(has_code, row))), None)


def _sender(columns: NameColumns, row: Sequence[str]) -> Sender | None:
    cells = [
        "" if not kind or cell.strip().casefold() == _NO_ACCOUNT or has_code(cell) else cell
        for kind, cell in zip(columns.kinds, row, strict=False)
    ]
    person = columns.person(cells)
    account = tidy(next(iter(person.accounts), ""))
    if person.name:
        return Sender(person.name, Naming.FORM, account=account)
    return Sender(account, Naming.USERNAME, account=account) if account else None
