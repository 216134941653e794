"""A teacher's CSV file as rows, whichever program saved it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rd_widgets.files import unfenced

Rows = list[list[str]]

_SEPARATORS = ",;\t|"
_EXCELS_SEPARATOR_LINE = re.compile(r'\A"?sep=."?[,;\t]*$', re.IGNORECASE | re.MULTILINE)


class TeachersTable(NamedTuple):
    rows: Rows
    separator: str = ""


def readings(text: str) -> Iterator[TeachersTable]:
    """The text split at each separator. Only the headings can tell which is meant."""
    text = unfenced(text)
    if _EXCELS_SEPARATOR_LINE.match(text):
        text = text.partition("\n")[2]  # Excel does not count it as a row
    for separator in _SEPARATORS:
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            yield TeachersTable(list(rows), separator)


def cell_name(row: int, column: int) -> str:
    """`C5`, from indexes that start at 0."""
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
