"""The file that all of one pupil's notebooks share."""

import glob
import io
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode, write_bytes
from rd_widgets.common.host import runs_in_browser
from rd_widgets.common.stored_json import NewerFormatError
from rd_widgets.common.text import Message
from rd_widgets.learning.work.formats import PROGRESS_FILE, file_content, read_progress, work_line
from rd_widgets.learning.work.record import Progress, Work

_LOCK_SECONDS = 5
_LINE_START = 120  # bytes, which hold its key


class ProgressFile:
    """It is read and written at every click, so it parses only lines that are new to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_damaged = False
        self._last_seen: bytes | None = None
        self._last_stat: object = None
        self._lines: dict[str, tuple[Work, bytes]] = {}

    def line_of(self, work: Work) -> bytes:
        known = self._lines.get(work.key)
        if known is None or known[0] is not work:
            known = self._lines[work.key] = work, work_line(work)
        return known[1]

    def read_news(self, *, before_writing: bool) -> Progress | None:
        """What may be new in it, if it has changed. Raises `RiverError` if it must not change.

        A disk with a coarse clock can hide a change from `stat`, so a writer does not rely on it.
        """
        if (stat := self._stat()) and stat == self._last_stat and not before_writing:
            return None
        if (raw := self._read()) == self._last_seen:
            self._last_stat = stat
            return None
        news = None if raw is None else self._parsed(raw)
        self._last_seen, self._last_stat = raw, stat
        self.is_damaged = raw is not None and news is None
        return news

    def content_for(self, progress: Progress) -> bytes:
        """Raises `RiverError` if it is too big."""
        content = file_content(progress, map(self.line_of, progress.work.values()))
        if len(content) > PROGRESS_FILE.limit:
            raise RiverError(Message("progress.full"))
        return content

    def write(self, content: bytes) -> Path | None:
        """Returns where a damaged file was put first, if there was one. Raises `RiverError`."""
        aside = self._set_aside() if self.is_damaged else None
        if content != self._last_seen:
            write_bytes(self.path, content, overwrite=True)
        self._last_seen, self._last_stat, self.is_damaged = content, self._stat(), False
        return aside

    def _stat(self) -> object:
        with suppress(OSError):
            found = self.path.stat()
            return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        return None

    def _read(self) -> bytes | None:
        try:
            with self.path.open("rb") as file:
                # Asking for the whole limit at once would take a quarter of a save's time.
                size = min(os.fstat(file.fileno()).st_size, PROGRESS_FILE.limit)
                raw = file.read(size + 1)
                return raw + file.read(PROGRESS_FILE.limit - size) if len(raw) > size else raw
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:  # may pass, as on a network drive, so it is no damage
            reason = Message("progress.unreadable", file=self.path.name, cause=error.strerror)
            raise RiverError(reason) from None

    def _parsed(self, raw: bytes) -> Progress | None:
        """None if it is damaged. Lines are found by their start: hashing them whole is slow."""
        known = {_start_of(line): line for _, line in self._lines.values()}
        lines = io.BytesIO(raw)
        unknown = (n for n in lines if known.get(_start_of(n)) != n.removesuffix(b"\n"))
        try:
            return read_progress(decode(b"".join(unknown)))
        except NewerFormatError:
            raise
        except RiverError:
            return None

    def _set_aside(self) -> Path:
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
        try:
            return self.path.rename(self.path.with_name(f"{self.path.name}.damaged-{stamp}"))
        except OSError:
            raise RiverError(Message("progress.damaged_and_stuck", file=self.path.name)) from None


def _start_of(line: bytes) -> bytes:
    return line[:_LINE_START].rstrip()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other notebooks from changing a file or a folder. Raises `RiverError`."""
    if runs_in_browser():  # there each tab has a file of its own, and the browser joins them
        yield
        return
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS)
    try:
        lock.acquire(poll_interval=0.002)
    except Timeout:
        raise RiverError(Message("progress.locked", file=path.name)) from None
    except (OSError, NotImplementedError):
        pass  # a read-only folder fails again at the write, which says so
    try:
        yield
    finally:
        lock.release()


def files_beside(path: Path, reason: str) -> list[Path]:
    """Those that were set aside from a progress file, oldest first."""
    with suppress(OSError):
        return sorted(path.parent.glob(f"{glob.escape(path.name)}.{reason}-*"))
    return []
