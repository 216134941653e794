"""The folder of slips. Only a slip that still has the name it was given is replaced or removed."""

import os
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from html import unescape
from itertools import chain, count
from pathlib import Path

from rd_widgets.errors import RiverError
from rd_widgets.files import write_text
from rd_widgets.marking.marks import ClassMarks
from rd_widgets.marking.own_files import SLIP_GENERATOR, is_made_by, start_of
from rd_widgets.marking.slips import slip_name, slips
from rd_widgets.rules.names import fold
from rd_widgets.text import Message, say

_LONGEST_STEM = 120  # bytes
_GIVEN_NAME = re.compile(r'<meta name="file" content="([^"]*)">')
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def check_slip_folder(folder: Path) -> None:
    """Raises `RiverError` if a file is in the way."""
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 - it never raises
        raise RiverError(Message("slip.not_a_folder", path=folder))


def save_slips(book: ClassMarks, folder: Path) -> list[Path]:
    """Returns the renamed copies of earlier slips, which are the teacher's and so are left."""
    check_slip_folder(folder)
    starts = {path: start_of(path) for path in sorted(folder.glob("*"))}
    earlier = [path for path, start in starts.items() if is_made_by(SLIP_GENERATOR, start)]
    ours = [path for path in earlier if fold(_given_name(starts[path])) == fold(path.name)]
    names = list(_file_names(book, {fold(path.name) for path in starts if path not in ours}))
    pages = list(slips(book, names, date.today()))
    for path in ours:  # all go first, so that a write that fails leaves no old slip among the new
        try:
            path.unlink()
        except OSError:
            raise RiverError(Message("slip.cannot_remove", path=path)) from None
    for name, page in zip(names, pages, strict=True):
        write_text(folder / name, page)
    return [path for path in earlier if path not in ours]


def _given_name(start: str) -> str:
    found = _GIVEN_NAME.search(start)
    return unescape(found[1]) if found else ""


def _file_names(book: ClassMarks, taken: set[str]) -> Iterator[str]:
    """They differ even where the file system ignores capitals."""
    for at, row in enumerate(book.rows):
        stem = _safe_stem(slip_name(book, at))
        stem = say("slip.unmatched_file", name=stem) if row.is_unmatched else stem
        names = chain([f"{stem}.html"], (f"{stem} ({number}).html" for number in count(2)))
        name = next(each for each in names if fold(each) not in taken)
        taken.add(fold(name))
        yield name


def _safe_stem(name: str) -> str:
    """Letters and digits of any script, and the few signs that are safe everywhere."""
    letters = (
        each if unicodedata.category(each)[0] in "LMN" or each in "-'()@," else " "
        for each in unicodedata.normalize("NFC", name)
    )
    stem = " ".join("".join(letters).split()).encode()[:_LONGEST_STEM].decode(errors="ignore")
    stem = stem.strip(" -")
    return f"{stem}_" if not stem or _WINDOWS_DEVICE.fullmatch(stem) else stem
