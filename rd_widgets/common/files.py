"""Reading text as people really save it, and writing it without ever losing any."""

import io
import os
import re
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.host import runs_in_browser
from rd_widgets.common.text import Message, Wording, quoted

MAX_BYTES = 256 * 1024

_REPLACE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # seconds
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_CODE_PAGES = (
    *(f"cp{number}" for number in range(1250, 1259)),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs", "mac-roman"),
)
# One accent fits many code pages, so the commonest gives way only to a much better fit.
_WEIGHTS: Mapping[str | None, int] = {"Windows-1252": 2}
_PHRASE_BEYOND_ASCII = re.compile(rb"(?<![^,;\t\r\n])[^,;\t\r\n\x80-\xff]*+[\x80-\xff][^,;\t\r\n]*")
_MOST_PHRASES = 2000
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)

PathLike = str | os.PathLike[str]


class Decoded(NamedTuple):
    """A file's text, with plain line endings and no byte-order mark."""

    text: str
    code_page: str = ""  # which had to be guessed. Unicode has none.


def given_path(path: object) -> Path:
    """A path that somebody typed, perhaps starting with `~`. Raises `RiverError`."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise RiverError(Message("file.not_a_path", path=quoted(path)))
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises on an unknown user


def working_folder() -> Path:
    """Raises `RiverError` if it has been deleted, as a pupil's is when a computer is cleared."""
    try:
        return Path.cwd()
    except FileNotFoundError:
        raise RiverError(Message("file.folder_gone")) from None


def is_too_big(text: str, limit: int = MAX_BYTES) -> bool:
    """Whether a text would be past a size limit as a file."""
    return len(text) > limit or len(text.encode(errors="replace")) > limit


def too_big(what: Wording, limit: int = MAX_BYTES) -> Message:
    """The message for input past a size limit."""
    return Message("file.too_big", what=what, kilobytes=limit // 1024)


def decoded(raw: bytes) -> Decoded:
    """Text from bytes in Unicode or a code page of Windows or the Mac. Raises `RiverError`."""
    try:
        return Decoded(_plain(raw.decode())) if b"\0" not in raw else _detected(raw, raw)
    except UnicodeDecodeError:
        # A table's numbers and English headings would outweigh its few names or comments.
        phrases = islice(_PHRASE_BEYOND_ASCII.finditer(raw), _MOST_PHRASES)
        return _detected(raw, b"\n".join(phrase[0] for phrase in phrases))


def decode(raw: bytes) -> str:
    """`decoded`, for a file that is damaged if it has a zero in it."""
    text = decoded(raw).text
    if "\0" in text:
        raise RiverError(Message("file.not_text"))
    return text


def encodable(text: str) -> str:
    """Text with a `?` for each half of a surrogate pair, which JSON can hold and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def unfenced(text: str) -> str:
    """Text less the ``` lines that a copy from a chat or a web page brings. Line numbers stay."""
    text = text.lstrip("\ufeff")
    if not text.lstrip().startswith("```"):
        return text
    start, end = text.index("```"), len(text.rstrip())
    inner, _, last = text[start:end].rpartition("\n")
    if not last.lstrip().startswith("```") or not inner:
        return text
    _, newline, body = inner.partition("\n")
    return "\n" * text.count("\n", 0, start) + newline + body + "\n" * (1 + text.count("\n", end))


def read_text(path: PathLike, error: type[RiverError] = RiverError, limit: int = MAX_BYTES) -> str:
    """A file's text. Whatever goes wrong is raised as `error` and names the file."""
    raw = read_bytes(path, error, limit)
    try:
        return decode(raw)
    except RiverError as problem:
        raise error(Message("common.in_file", file=path, cause=problem.reason)) from None


def read_bytes(
    path: PathLike, error: type[RiverError] = RiverError, limit: int = MAX_BYTES
) -> bytes:
    """`read_text`, for any file."""
    if not isinstance(path, str | os.PathLike):
        raise error(Message("file.not_a_path", path=quoted(path)))
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on names that are too long
        raise error(Message("file.is_folder", path=path))
    try:
        with Path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except FileNotFoundError:
        raise error(Message("file.missing", path=path)) from None
    except (OSError, ValueError) as problem:
        raise error(Message("file.unreadable", path=path, cause=_cause(problem))) from None
    if len(raw) > limit:
        raise error(too_big(str(path), limit))
    return raw


def write_text(path: PathLike, text: str, *, overwrite: bool = False) -> Path:
    """`write_bytes`, for a text as UTF-8."""
    return write_bytes(path, text.encode(errors="replace"), overwrite=overwrite)


def write_bytes(path: PathLike, content: bytes, *, overwrite: bool = False) -> Path:
    """Write a file, whole or not at all. An existing one stays unless `overwrite`."""
    target = given_path(path)
    if not overwrite and os.path.lexists(target):
        raise FileInTheWayError(Message("file.in_the_way", path=target))
    scratch = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            scratch.write_bytes(content)
            _replace(scratch, target)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as problem:
        raise RiverError(Message("file.unwritable", path=target, cause=_cause(problem))) from None
    return target


def half_written_in(folder: Path) -> list[Path]:
    """What `write_bytes` left, at any depth, when its process was ended in the middle."""
    return list(folder.rglob(f".{'[0-9a-f]' * 12}.part"))


def is_zip_name(path: PurePath) -> bool:
    return path.suffix.casefold() == ".zip"


def is_page_name(path: Path) -> bool:
    return path.suffix.casefold() in (".html", ".htm")


def allowed_stem(stem: str) -> str:
    """A file's name, with `_` after it if it is empty or is one that Windows keeps for a device."""
    return f"{stem}_" if not stem or _WINDOWS_DEVICE.fullmatch(stem) else stem


def zipped(folder: str, contents: Mapping[str, bytes]) -> bytes:
    """A zip of one folder. `contents` goes by path in that folder."""
    import zipfile  # it is slow to load, and few need it

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(f"{folder}/{name}")
            member.external_attr = 0o100644 << 16  # a plain file that others may read
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def files_in(folder: Path) -> list[str]:
    """The paths inside a folder of its files, at any depth, in order."""
    found = ((Path(top).relative_to(folder).parts, names) for top, _, names in os.walk(folder))
    return sorted("/".join([*top, name]) for top, names in found for name in names)


def newest_first(paths: Iterable[Path]) -> list[Path]:
    """Files by when they were changed, less any that have gone meanwhile."""
    times = {}
    for path in paths:
        with suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (times[path], path), reverse=True)


def delete_files(paths: Iterable[Path]) -> None:
    """Delete those that can be deleted."""
    for path in paths:
        with suppress(OSError):
            path.unlink()


def bundled_folder(name: str) -> Path:
    """Where the project's own `puzzles` or `notebooks` are, installed or in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name


class FileInTheWayError(RiverError):
    """Writing would replace a file, and nobody asked for that."""


def _detected(raw: bytes, sample: bytes) -> Decoded:
    if runs_in_browser():  # the site does without chardet, for its size
        raise RiverError(Message("file.not_utf_8"))
    import chardet  # slow to load

    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        prefer_superset=True,
        include_encodings=(*_UNICODE, *_CODE_PAGES),
    )
    best = max(guesses, key=lambda each: each["confidence"] * _WEIGHTS.get(each["encoding"], 1))
    if encoding := best["encoding"]:
        with suppress(UnicodeDecodeError):
            is_sure = raw.isascii() or encoding.lower() in _UNICODE
            return Decoded(_plain(raw.decode(encoding)), "" if is_sure else encoding)
    raise RiverError(Message("file.not_text"))


def _plain(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while another notebook, or a virus scanner, has either file open."""
    for pause in _REPLACE_PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _cause(problem: Exception) -> str:
    return (getattr(problem, "strerror", None) or str(problem)).lower()
