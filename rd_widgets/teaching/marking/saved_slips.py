"""Saving slips: in a folder, in a zip, or all on one page to print.

In a folder, only a slip that still has the name it was given is replaced or removed.
"""

import os
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from datetime import date
from html import unescape
from itertools import chain, count
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import (
    allowed_stem,
    delete_files,
    is_page_name,
    is_zip_name,
    write_bytes,
    write_text,
    zipped,
)
from rd_widgets.common.text import Message, quoted, say
from rd_widgets.common.text.catalogues import Language, languages_in
from rd_widgets.common.text.languages import bundled_languages, language_named
from rd_widgets.learning.courses.model import Course
from rd_widgets.rules.names import fold
from rd_widgets.teaching.marking.marks import ClassMarks
from rd_widgets.teaching.marking.page_signs import SLIP_GENERATOR, START_BYTES, is_made_by, start_of
from rd_widgets.teaching.marking.slips import rows_with_slips, slip_file, slip_name, slips

_LONGEST_STEM = 120  # bytes
_GIVEN_NAME = re.compile(r'<meta name="file" content="([^"]*)">')


def check_slip_place(path: Path) -> None:
    """Raises `RiverError` if a file is in the way."""
    if not os.path.lexists(path) or os.path.isdir(path):  # noqa: PTH112 - it never raises
        return
    if not _is_one_file(path):
        raise RiverError(Message("slip.not_a_folder", path=path))
    if not (_has_only_slips(path) if is_zip_name(path) else _is_slip(start_of(path))):
        raise RiverError(Message("slip.file_in_the_way", path=path))


def pupils_language(code: object, course: Course | None = None) -> Language:
    """One of the package's, or of the course's own. Raises `RiverError`."""
    more = languages_in(course.folder) if course and course.folder else []
    if isinstance(code, str) and (found := language_named([code], more)):
        return found
    codes = sorted({each.code for each in (*bundled_languages(), *more)})
    raise RiverError(Message("marking.no_such_language", code=quoted(code), codes=codes))


def save_slips(book: ClassMarks, path: Path) -> list[Path]:
    """Returns the renamed copies of earlier slips, which are the teacher's and so are left."""
    check_slip_place(path)
    if not _is_one_file(path):
        return _save_in_folder(book, path)
    if is_zip_name(path):
        write_bytes(path, slips_zip(book, path.stem), overwrite=True)
    else:
        write_text(path, slips_page(book, path.name), overwrite=True)
    return []


def slips_zip(book: ClassMarks, folder: str) -> bytes:
    """With a file for each pupil."""
    return zipped(
        folder, {name: page.encode(errors="replace") for name, page in _files(book, set())}
    )


def slips_page(book: ClassMarks, file_name: str) -> str:
    """All of them, to print."""
    return slip_file(book, file_name, say("slip.whole_class"), slips(book, date.today()))


def _is_one_file(path: Path) -> bool:
    return (is_zip_name(path) or is_page_name(path)) and not os.path.isdir(path)  # noqa: PTH112


def _is_slip(start: str) -> bool:
    return is_made_by(SLIP_GENERATOR, start)


def _has_only_slips(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            starts = (archive.open(member).read(START_BYTES) for member in archive.infolist())
            return all(_is_slip(start.decode(errors="replace")) for start in starts)
    except Exception:  # each of a zip's compression methods has errors of its own
        return False


def _files(book: ClassMarks, taken: set[str]) -> Iterator[tuple[str, str]]:
    """The name and the text of each pupil's."""
    pages = slips(book, date.today())
    for (at, row), page in zip(rows_with_slips(book).items(), pages, strict=True):
        pupil = slip_name(book, at)
        name = _unused_file_name(pupil, row.is_unmatched, taken)
        taken.add(fold(name))
        yield name, slip_file(book, name, pupil, [page])


def _save_in_folder(book: ClassMarks, folder: Path) -> list[Path]:
    starts = {path: start_of(path) for path in sorted(folder.glob("*"))}
    earlier = [path for path, start in starts.items() if _is_slip(start)]
    ours = [path for path in earlier if fold(_given_name(starts[path])) == fold(path.name)]
    files = list(_files(book, {fold(path.name) for path in starts if path not in ours}))
    waiting = {folder / name: folder / f".{name}.part" for name, _ in files}
    try:
        for name, page in files:  # the old slips stay until every new one is written
            write_text(waiting[folder / name], page, overwrite=True)
        for path in (each for each in ours if each not in waiting):
            path.unlink()
        for path, written in waiting.items():
            written.replace(path)
    except OSError:
        raise RiverError(Message("slip.cannot_remove", path=path)) from None
    finally:
        delete_files(waiting.values())
    return [path for path in earlier if path not in ours]


def _given_name(start: str) -> str:
    found = _GIVEN_NAME.search(start)
    return unescape(found[1]) if found else ""


def _unused_file_name(pupil: str, is_unmatched: bool, taken: set[str]) -> str:
    """It differs from those `taken` even where the file system ignores capitals."""
    stem = safe_stem(pupil)
    stem = say("slip.unmatched_file", name=stem) if is_unmatched else stem
    names = chain([f"{stem}.html"], (f"{stem} ({number}).html" for number in count(2)))
    return next(each for each in names if fold(each) not in taken)


def safe_stem(name: str) -> str:
    """Letters and digits of any script, and the few signs that are safe everywhere."""
    letters = (
        each if unicodedata.category(each)[0] in "LMN" or each in "-'()@," else " "
        for each in unicodedata.normalize("NFC", name)
    )
    stem = " ".join("".join(letters).split()).encode()[:_LONGEST_STEM].decode(errors="ignore")
    return allowed_stem(stem.strip(" -"))
