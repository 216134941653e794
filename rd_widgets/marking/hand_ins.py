"""Reading what pupils hand in: every file in a folder or a zip, by what it holds, not its name."""

import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from rd_widgets.course.model import Course
from rd_widgets.errors import RiverError
from rd_widgets.files import decode, too_big
from rd_widgets.marking.notebooks import Answers, answers_in, notebook_answers
from rd_widgets.progress.formats import PROGRESS_CODE, PROGRESS_FILE, read_progress
from rd_widgets.progress.record import Progress
from rd_widgets.text import Message, Wording
from rd_widgets.text.user_text import one_line

MAX_BYTES = 32 * 1024 * 1024  # a notebook's outputs can be far bigger than its code
MARKS_PAGE_GENERATOR = "rd-widgets marks"  # an earlier marking may have left its page here

_DEEPEST_ZIP = 3
_NOT_HAND_INS = re.compile(
    r"(^|/)(\.|__MACOSX/|__pycache__/|~\$)|(^|/)(thumbs\.db|desktop\.ini)$|\.(csv|toml|md)$", re.I
)
_PASTED_CODE = re.compile(rf"{PROGRESS_CODE.prefix}[0-9]+-[A-Z0-9]+")
_IS_NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat)"')

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class HandIn:
    """One file: a progress file, a notebook's answers, or why it cannot be read."""

    path: PurePosixPath  # from the marked folder, and on through any zip
    progress: Progress = field(default_factory=Progress)
    answers: Answers = field(default_factory=dict)
    problem: Wording = ""


def read_hand_ins(source: Path, course: Course) -> Iterator[HandIn]:
    """The hand-ins in a folder and its subfolders, in a zip, or in one file."""
    if source.is_dir():
        for path in filter(Path.is_file, sorted(source.rglob("*"))):
            yield from _read(course, path.relative_to(source).as_posix(), partial(_open, path))
    elif not source.is_file():
        raise RiverError(Message("hand_in.no_source", path=str(source)))
    elif source.suffix.casefold() == ".zip":
        yield from _read_zip(course, PurePosixPath(), partial(_open, source), depth=1)
    else:
        yield from _read(course, source.name, partial(_open, source))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _read(course: Course, name: str, open_file: Opener, depth: int = 0) -> Iterator[HandIn]:
    path = PurePosixPath(unicodedata.normalize("NFC", one_line(name)))
    if _NOT_HAND_INS.search(str(path)):
        return
    try:
        if path.suffix.casefold() == ".zip" and depth < _DEEPEST_ZIP:
            packed = partial(io.BytesIO, _bytes(open_file)) if depth else open_file
            yield from _read_zip(course, path, packed, depth + 1)
        elif f'content="{MARKS_PAGE_GENERATOR}"'.encode() not in (raw := _bytes(open_file))[:300]:
            yield _understand(course, path, raw)
    except RiverError as error:
        yield HandIn(path, problem=error.reason)


def _read_zip(
    course: Course, path: PurePosixPath, open_file: Opener, depth: int
) -> Iterator[HandIn]:
    """Nothing is unpacked to disk, so a member's name cannot lead anywhere."""
    try:
        with open_file() as file, zipfile.ZipFile(file) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if member.filename and not member.is_dir():
                    name = str(path / _name_of(member))
                    yield from _read(course, name, partial(archive.open, member), depth)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        raise RiverError(Message("hand_in.damaged_zip")) from None


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
        name = name.encode("cp437").decode()
    return "/".join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def _bytes(open_file: Opener) -> bytes:
    try:
        with open_file() as file:
            raw = file.read(MAX_BYTES + 1)
    except Exception:  # each of a zip's compression methods has errors of its own
        raise RiverError(Message("hand_in.cannot_be_opened")) from None
    if len(raw) > MAX_BYTES:
        raise RiverError(too_big(Message("hand_in.this_file"), MAX_BYTES))
    return raw


def _understand(course: Course, path: PurePosixPath, raw: bytes) -> HandIn:
    text, suffix = "", path.suffix.casefold()
    with suppress(RiverError):
        text = decode(raw)
    if not raw.strip():
        raise RiverError(Message("hand_in.empty"))
    if _IS_NOTEBOOK.match(text):
        return HandIn(path, answers=notebook_answers(course, json.loads(text)))
    if suffix == ".py" and (answers := answers_in(course, re.split(r"(?m)^# (?:In\[|%%).*", text))):
        return HandIn(path, answers=answers)
    if PROGRESS_FILE.kind in text or PROGRESS_CODE.recognises(text):
        return HandIn(path, read_progress(text))
    if code := _PASTED_CODE.search(text):  # in a message, or a learning platform's text box
        return HandIn(path, read_progress(code[0]))
    raise RiverError(Message("hand_in.other_kind"))
