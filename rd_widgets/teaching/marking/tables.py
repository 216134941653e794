"""A teacher's table as rows, whichever program saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import unfenced
from rd_widgets.common.text import Message, Wording

Rows = list[list[str]]

MOST_ROWS = 10_000
MOST_COLUMNS = 2000
MOST_TITLE_ROWS = 30  # among which the headings are looked for

_SEPARATORS = ",;\t|"
_EXCELS_SEPARATOR_LINE = re.compile(r'\A"?sep=."?[,;\t]*$', re.IGNORECASE | re.MULTILINE)


class TeachersTable(NamedTuple):
    """With a `problem`, it has only the rows above that, by which its headings are still found."""

    rows: Rows
    separator: str = ""
    problem: Wording = ""


def readings(text: str) -> Iterator[TeachersTable]:
    """The text split at each separator. Only the headings can tell which is meant."""
    text = unfenced(text)
    if _EXCELS_SEPARATOR_LINE.match(text):
        text = text.partition("\n")[2]  # Excel does not count it as a row
    # Excel saves every empty row that was ever given a colour.
    end = text.find("\n", len(text.rstrip(f"{_SEPARATORS} \n")))
    text = text if end < 0 else text[:end]
    for separator in _SEPARATORS:
        yield within_limits(_split(text, separator), separator)


def within_limits(rows: Iterable[list[str]], separator: str = "") -> TeachersTable:
    """The rows up to the first that is past a limit, or that raises `RiverError`."""
    kept: Rows = []
    try:
        for number, row in enumerate(rows, 1):
            if number > MOST_ROWS:
                raise RiverError(Message("table.too_many_rows", most=MOST_ROWS))
            if any(row[MOST_COLUMNS:]):
                raise RiverError(Message("table.too_many_columns", row=number, most=MOST_COLUMNS))
            kept.append(row[:MOST_COLUMNS])
    except RiverError as error:
        return TeachersTable(kept, separator, error.reason)
    return TeachersTable(kept, separator)


def cell_name(row: int, column: int) -> str:
    """`C5`, from indexes that start at 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """A quote that is never closed would make one cell of all the rows below it."""
    is_past_the_end = False

    def lines() -> Iterator[str]:
        nonlocal is_past_the_end
        yield from io.StringIO(text)
        is_past_the_end = True

    number = 0
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if is_past_the_end:
                raise RiverError(Message("table.open_quote", row=number + 1))
            number += 1
            yield row
    except csv.Error:
        most = csv.field_size_limit()
        raise RiverError(Message("table.long_cell", row=number + 1, most=most)) from None
