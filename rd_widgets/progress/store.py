"""The progress file in a pupil's folder, shared safely by every notebook that they have open."""

import glob
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from rd_widgets.course_folder import course_folder
from rd_widgets.errors import RiverError
from rd_widgets.files import decode, write_text
from rd_widgets.progress.record import (
    MAX_BYTES,
    ExerciseWork,
    NewerProgressError,
    Progress,
    PuzzleWork,
    read_progress,
)
from rd_widgets.puzzle.model import Puzzle

FILE_NAME = "river-dragons-progress.json"
LOCATION_VARIABLE = "RD_WIDGETS_PROGRESS"

_LOCK_SECONDS = 2


class Store:
    """One progress file. If it cannot be used, work goes on in memory and `warning` says why."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.warning = ""
        self.listeners: list[Callable[[], None]] = []
        self._clock = clock
        self._progress = Progress()
        self._unsaved = False
        self._on_disk: tuple[bytes, Progress] | None = None  # so that a click parses nothing

    @property
    def progress(self) -> Progress:
        """All the work, with whatever other notebooks have saved meanwhile."""
        if os.path.lexists(self.path):  # only looking leaves no file behind, not even a lock
            self._update(lambda progress: progress)
        return self._progress

    def work_on(self, puzzle: Puzzle) -> PuzzleWork:
        """What has been done on a puzzle."""
        return self.progress.puzzles.get(puzzle.fingerprint, PuzzleWork())

    def merge(self, other: Progress) -> None:
        """Add work from anywhere. Nothing better or newer is replaced."""
        self._update(other.merge)

    def save_puzzle(self, puzzle: Puzzle, work: PuzzleWork) -> None:
        """Add a solution or a count of hints."""
        named = replace(work, name=puzzle.name, title=puzzle.title)
        self.merge(Progress(puzzles={puzzle.fingerprint: named}))

    def save_draft(self, puzzle: Puzzle, draft: str) -> None:
        """Keep the program as it stands now."""
        known = self.work_on(puzzle)
        self.save_puzzle(puzzle, PuzzleWork(draft=draft, drafted_at=self._after(known.drafted_at)))

    def save_exercise(self, name: str, code: str, *, passed: bool) -> None:
        """Keep an answer to an exercise of the course."""
        now = self._after(self.progress.exercises.get(name, ExerciseWork()).saved_at)
        work = ExerciseWork(code, now, code, now) if passed else ExerciseWork(code, now)
        self.merge(Progress(exercises={name: work}))

    def save_name(self, name: str) -> None:
        """Say whose work this is."""
        self.merge(Progress(name=name, named_at=self._after(self.progress.named_at)))

    def hand_over(self, newcomer: Progress) -> None:
        """Start on another pupil's work. The last one's is kept in a file beside this one."""
        last = self.progress
        with suppress(RiverError):  # in a read-only folder, the browser's copy must do
            write_text(self._aside("earlier"), last.to_json())
        self._update(lambda _: replace(newcomer, named_at=self._after(last.named_at)))

    def clear(self) -> None:
        """Forget everything, files that were set aside included."""
        self.warning = ""
        self._update(lambda _: Progress())
        for reason in ("earlier", "damaged"):
            for path in self.path.parent.glob(f"{glob.escape(self.path.name)}.{reason}-*"):
                with suppress(OSError):
                    path.unlink()

    def _after(self, earlier: float) -> float:
        """Now, but later than work from a computer whose clock runs ahead."""
        return round(max(self._clock(), earlier + 0.01), 3)

    def _update(self, change: Callable[[Progress], Progress]) -> None:
        """Read, change and write under one lock. The file is the truth unless a write failed."""
        before = self._progress
        with self._locked():
            try:
                saved = self._read()
                self._progress = change(saved.merge(before) if self._unsaved else saved)
                if self._progress != saved:
                    write_text(self.path, text := self._progress.to_json(), overwrite=True)
                    self._on_disk = text.encode(), self._progress
            except RiverError as error:
                self._progress = change(before if self._progress is before else self._progress)
                self._unsaved = True
                self.warning = f'{error} You can go on, but use "Download my work" to keep it.'
            else:
                self.warning = "" if self._unsaved else self.warning
                self._unsaved = False
        if self._progress != before:
            for listener in list(self.listeners):
                listener()

    def _read(self) -> Progress:
        if not os.path.lexists(self.path):
            self._unsaved = self._progress != Progress()  # `clear` empties it, so this is a mishap
            return Progress()
        try:
            with self.path.open("rb") as file:
                raw = file.read(MAX_BYTES + 1)
        except OSError as error:  # may pass, as on a network drive, so it is no damage
            raise RiverError(f"{self.path.name} cannot be read: {error.strerror}.") from None
        try:
            if self._on_disk is None or self._on_disk[0] != raw:
                self._on_disk = raw, read_progress(decode(raw))
            return self._on_disk[1]
        except NewerProgressError:
            raise
        except RiverError:
            return self._set_aside()

    def _aside(self, reason: str) -> Path:
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        return self.path.with_name(f"{self.path.name}.{reason}-{stamp}")

    def _set_aside(self) -> Progress:
        aside = self._aside("damaged")
        try:
            self.path.rename(aside)
        except OSError:
            raise RiverError(f"{self.path.name} is damaged, and cannot be moved aside.") from None
        write_text(self.path, self._progress.to_json())
        self._unsaved = False
        self.warning = f"Your progress file was damaged. It has been kept as {aside.name}."
        return self._progress

    @contextmanager
    def _locked(self) -> Iterator[None]:
        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=_LOCK_SECONDS)
        # A read-only folder fails again at the write, which says so.
        with suppress(OSError, Timeout, NotImplementedError):
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


_STORES: dict[Path, Store] = {}


def current_store() -> Store:
    """The store that all the notebooks of this course folder share."""
    path = Path(os.environ.get(LOCATION_VARIABLE) or course_folder() / FILE_NAME)
    return _STORES.setdefault(path, Store(path))
