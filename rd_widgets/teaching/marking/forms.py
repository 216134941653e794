"""The table of a form's answers: who gave each, going by the headings."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.teaching.marking.names import different_names, tidy
from rd_widgets.teaching.marking.pasted_codes import has_code
from rd_widgets.teaching.marking.platforms import Naming, Submitter
from rd_widgets.teaching.marking.tables import readings
from rd_widgets.teaching.marking.workbooks import workbook_sheets

_Table = Sequence[Sequence[str]]

# The first of these that a heading has says what its column holds.
_HEADINGS = {
    "other": r"teacher|parent|school\s*name|(class|file|form|group)\s*name|name\s*of\s*(your\s*)?"
    r"(class|school)|\bcode\b",
    "account": r"e-?mail|user\s*name|login|\bid\s*number|(student|pupil|user)\s*(id|number)"
    r"|correo|courriel|gebruikersnaam|benutzername",
    "whole": r"full\s*name|first.*(last|surname)|vor.*nachname|nom.*nom|nombre.*apellido",
    "given": r"(first|given|fore)\s*name|vorname|voornaam|prénom",
    "family": r"(last|family|sur)\s*name|nachname|achternaam|apellido|cognome",
    "name": r"\b(name|naam|nom|nombre|nome|namn|navn)\b|^(pupil|student|learner|who)\b|名",
}


class Response(NamedTuple):
    """One row below the headings."""

    row: int
    submitter: Submitter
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
    headings = max(range(first), key=lambda at: _likeness(rows[at]), default=-1)
    if headings >= 0 and _likeness(rows[headings])[0]:
        kinds = [_kind(cell) for cell in rows[headings]]
    else:  # a teacher's own list may be just a name and a code
        kinds = ["name"] * 2 if len(rows[first]) == 2 else []
    answers = [
        (at, row, *_who(kinds, row))
        for at, row in enumerate(rows)
        if at > headings and any(map(str.strip, row)) and row not in rows[headings : headings + 1]
    ]
    names = defaultdict(list)
    for *_, name, account in answers:
        names[account].append(name)
    found = []
    for at, row, name, account in answers:
        # Pupils who share a login have the same account.
        is_own = account and len(different_names(names[account])) < 2
        submitter = Submitter(
            name or account,
            Naming.FORM if name or not account else Naming.USERNAME,
            key=account.casefold() if is_own else "",
            account=account,
        )
        found.append(Response(at + 1, submitter, "\n,".join(row)))
    return found


def _first_code(rows: _Table) -> int | None:
    return next((at for at, row in enumerate(rows) if any(map(has_code, row))), None)


def _likeness(row: Sequence[str]) -> tuple[bool, int]:
    """How much a row is like the headings, and not like a title above them."""
    cells = [cell for cell in row if cell.strip()]
    return any(_kind(cell) not in ("", "other") for cell in cells), len(cells)


def _kind(heading: str) -> str:
    heading = tidy(heading.replace("_", " ")).casefold()
    return next((kind for kind, signs in _HEADINGS.items() if re.search(signs, heading)), "")


def _who(kinds: Sequence[str], row: Sequence[str]) -> tuple[str, str]:
    """The name and the account in a row."""
    cells: dict[str, str] = {}
    for kind, cell in zip(kinds, row, strict=False):
        is_a_time = re.match(r"\s*\d+[/.-]\d+[/.-]\d+", cell)
        if tidy(cell).casefold() not in ("", "anonymous") and not is_a_time and not has_code(cell):
            cells.setdefault(kind, tidy(cell))
    given, plain, family = (cells.get(kind, "") for kind in ("given", "name", "family"))
    if not (given and family) and plain:  # beside one half of a name, "Name" is the other half
        given, family = (given, plain) if given else (plain, family)
    name = cells.get("whole") or (plain if " " in plain else f"{given} {family}")
    return tidy(name), cells.get("account", "")
