"""Putting a pupils' copy in a folder or a zip, where an earlier one may hold pupils' work.

A copy's `course.toml` lists the other files that were handed out, each with a fingerprint.
"""

import hashlib
import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path, PurePosixPath
from typing import Any

import tomlkit

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode, is_zip_name, read_bytes, write_bytes, zipped
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK, cells_of
from rd_widgets.common.text import Message, Wording, quoted, say
from rd_widgets.common.toml_tables import parse_toml
from rd_widgets.learning.course_files.folder import COURSE_FILE
from rd_widgets.learning.course_files.tables import path_inside, read_data
from rd_widgets.learning.courses.course_file import COPY_KEY, is_copy

Contents = Mapping[str, bytes]  # by path in the copy

_COMPUTERS_OWN = (".ds_store", "thumbs.db", "desktop.ini")


def with_course_file(contents: Contents, course_data: Mapping[str, Any]) -> dict[str, bytes]:
    """All of a copy. Its course file comes first, so that a copy is known even if cut short."""
    course_file = tomlkit.dumps({**course_data, COPY_KEY: listing_of(contents)})
    return {COURSE_FILE: course_file.encode(), **contents}


def listing_of(contents: Contents) -> dict[str, str]:
    return {name: _fingerprint(name, content) for name, content in sorted(contents.items())}


def listing_in(copy: Path) -> dict[str, object]:
    return _listing(read_data(copy / COURSE_FILE)) if is_copy(copy) else {}


def check_place(out: Path, course_id: str) -> None:
    """Raises `RiverError` unless `out` is new, empty, or an earlier copy of this course."""
    if is_zip_name(out):
        if os.path.lexists(out) and not _is_untouched_zip(out, course_id):
            raise RiverError(Message("handout.zip_in_the_way", path=out))
    elif os.path.lexists(out) and not out.is_dir():
        raise RiverError(Message("authoring.not_a_folder", path=out))
    elif is_copy(out):
        if (id := str(read_data(out / COURSE_FILE).get("id", "")).strip()) != course_id:
            raise RiverError(Message("handout.other_course", path=out, id=quoted(id)))
    elif next(_files_in(out), None):
        raise RiverError(Message("handout.folder_in_the_way", path=out))


def write_copy(out: Path, contents: Contents) -> list[Wording]:
    """Write it in a place that `check_place` allows. Returns what the teacher should know."""
    if is_zip_name(out):
        write_bytes(out, zipped(out.stem, contents), overwrite=True)
        return []
    beside = update_files(out, contents, listing_in(out))
    notes: list[Wording] = [
        Message("handout.written_beside", path=name, beside=new) for name, new in beside.items()
    ]
    written = {**contents, **{new: contents[name] for name, new in beside.items()}}
    if others := sorted(_work_in(out, written)):
        notes.append(Message("handout.work_in_copy", path=out, files=others))
    return notes


def update_files(out: Path, contents: Contents, before: Mapping[str, object]) -> dict[str, str]:
    """Replace what is as it was handed out `before`. Returns what had to go beside a pupil's."""
    present = {name: _fingerprint_at(out, name) for name in (*before, *contents)}
    is_free = {
        name: found in (None, before.get(name)) or _is_courses_own(name, before)
        for name, found in present.items()
    }
    beside, writes = {}, {}
    for name, content in contents.items():
        wanted = _fingerprint(name, content)
        if present[name] != wanted and is_free[name]:
            writes[name] = content
        elif wanted not in (present[name], before.get(name)):
            if name.endswith(".toml"):  # the course would read it
                raise RiverError(Message("file.in_the_way", path=out / name))
            beside[name] = _name_beside(out, name, wanted)
            writes[beside[name]] = content
    for name in before.keys() - contents.keys():
        if present[name] and is_free[name]:
            _remove(path_inside(out, name))
    for name, content in writes.items():
        write_bytes(out / name, content, overwrite=True)
    return beside


def _is_courses_own(name: str, before: Mapping[str, object]) -> bool:
    """Nobody's work is in these, and a changed one must not stay in force."""
    return name == COURSE_FILE or (name.endswith(".toml") and name in before)


def _fingerprint(name: str, content: bytes) -> str:
    """A notebook that has only been run is still as it was handed out."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, RecursionError):
            content = json.dumps(cells_of(json.loads(decode(content)))).encode()
    return hashlib.sha256(content).hexdigest()[:16]


def _fingerprint_at(out: Path, name: str) -> str | None:
    """None if there is no such file, and one that fits nothing if it cannot be read."""
    if not os.path.lexists(out / name):
        return None
    try:
        return _fingerprint(name, read_bytes(path_inside(out, name), limit=LARGEST_NOTEBOOK))
    except RiverError:
        return ""


def _listing(course_data: Mapping[str, Any]) -> dict[str, object]:
    listing = course_data.get(COPY_KEY)
    return dict(listing) if isinstance(listing, Mapping) else {}


def written_beside(out: Path, name: str) -> list[Path]:
    """The corrections of a file that somebody had worked in, oldest first."""
    return list(takewhile(os.path.lexists, (out / each for each in _names_beside(name))))


def _names_beside(name: str) -> Iterator[str]:
    path = PurePosixPath(name)
    stems = (say("handout.new_name", name=path.stem, number=number) for number in count(2))
    return (str(path.with_stem(stem)) for stem in stems)


def _name_beside(out: Path, name: str, fingerprint: str) -> str:
    names = _names_beside(name)
    return next(each for each in names if _fingerprint_at(out, each) in (None, fingerprint))


def _remove(path: Path) -> None:
    try:
        path.unlink()
    except OSError:
        raise RiverError(Message("handout.cannot_remove", path=path)) from None


def _files_in(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*") if folder.is_dir() else ():
        if not path.is_dir() and path.name.casefold() not in _COMPUTERS_OWN:
            yield path.relative_to(folder).as_posix()


def _work_in(out: Path, contents: Contents) -> set[str]:
    """The files, or their folders, that are not as they were handed out."""
    return {
        name if name in contents else name.partition("/.")[0].partition("/")[0]
        for name in _files_in(out)
        if name not in contents or _fingerprint_at(out, name) != _fingerprint(name, contents[name])
        if not name.endswith(".lock")
    }


def _is_untouched_zip(path: Path, course_id: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {m.filename.partition("/")[2]: m for m in archive.infolist()}
            is_plain = len(members) == len(archive.infolist())
            if not is_plain or any(m.file_size > LARGEST_NOTEBOOK for m in members.values()):
                return False
            data = parse_toml(decode(archive.read(members.pop(COURSE_FILE))))
            found = {name: _fingerprint(name, archive.read(m)) for name, m in members.items()}
    except Exception:  # each of a zip's compression methods has errors of its own
        return False
    return str(data.get("id", "")).strip() == course_id and found == _listing(data)
