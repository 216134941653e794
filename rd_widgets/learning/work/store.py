"""The one owner of a pupil's progress, and of the file that all their notebooks share."""

import hashlib
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import decode, delete_files, write_text
from rd_widgets.common.host import runs_in_browser
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.stored_json import NewerFormatError
from rd_widgets.common.text import Message, Wording
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.notebook_folder import course_folder
from rd_widgets.learning.work.autosaves import delete_autosaves
from rd_widgets.learning.work.earlier import EarlierWork, files_beside, new_name_beside
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress, to_json
from rd_widgets.learning.work.owners import is_blank, kept_spelling
from rd_widgets.learning.work.record import ExerciseWork, LockedPrediction, Progress, PuzzleWork
from rd_widgets.puzzles.model import Puzzle

FILE_NAME = "river-dragons-progress.json"
LOCATION_VARIABLE = "RD_WIDGETS_PROGRESS"

_LOCK_SECONDS = 2


class ChangedHandsError(RiverError):
    """What was about to be done was meant for the pupil before."""

    def __init__(self) -> None:
        super().__init__(Message("progress.changed_hands"))


class Store:
    """Read `progress`, call a `save_` method to change it, and listen to `changes`.

    Reading never touches the file, and `reload` never writes it. If the file cannot be used, work
    goes on in memory and `warning` says why.
    """

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.progress = Progress()
        self.warning: Message | None = None
        self.handovers = 0  # how often the work was cleared, or became another pupil's
        self.changes = Listeners()
        self.earlier = EarlierWork(path)
        self._clock = clock
        self._last_seen: bytes | None = None  # in the file, so that a click parses nothing
        self._is_unsaved = self._is_damaged = False
        self.reload()

    def work_on(self, puzzle: Puzzle) -> PuzzleWork:
        return self.progress.puzzles.get(puzzle.fingerprint, PuzzleWork())

    def answers_to(self, course: Course, name: str) -> ExerciseWork:
        return self.progress.exercises.get(course.progress_key(name), ExerciseWork())

    def prediction(self, course: Course, name: str) -> str | None:
        """The id of the option that was locked in."""
        locked = self.progress.predictions.get(course.progress_key(name))
        return locked.option if locked else None

    def reload(self) -> None:
        """Take in whatever other notebooks have saved."""
        with self._telling_listeners():
            try:
                self._take_in_file()
            except RiverError as error:
                self.warning = Message("progress.not_saved", cause=error.reason)
            else:
                if self.warning and self.warning.id == "progress.not_saved":
                    self.warning = self.warning if self._is_unsaved else None

    def reload_for_same_pupil(self) -> None:
        """`reload`, but raise `ChangedHandsError` if the work turns out to be somebody else's."""
        handovers = self.handovers
        self.reload()
        if self.handovers != handovers:
            raise ChangedHandsError

    def merge(self, other: Progress) -> None:
        """Add work from anywhere. Nothing better or newer is replaced."""

        def change(known: Progress) -> Progress:
            joined = other.merge(known)
            name = kept_spelling(kept_spelling(joined.name, known.name), other.name)
            return joined if name == joined.name else self._named(joined, name)

        self._update(change)

    def save_puzzle(self, puzzle: Puzzle, work: PuzzleWork) -> None:
        """Add a draft, a solution or a count of hints."""
        named = replace(work, name=puzzle.name, title=puzzle.title)
        self.merge(Progress(puzzles={puzzle.fingerprint: named}))

    def save_draft(self, puzzle: Puzzle, draft: str) -> None:
        """Keep the program as it stands now."""

        def change(progress: Progress) -> Progress:
            now = self._after(self.work_on(puzzle).drafted_at)
            work = PuzzleWork(puzzle.name, puzzle.title, draft, now)
            return progress.merge(Progress(puzzles={puzzle.fingerprint: work}))

        self._update(change)

    def save_answer(
        self,
        course: Course,
        name: str,
        code: str,
        *,
        passed: bool,
        cell: str = "",
        warned: bool = False,
    ) -> None:
        """Keep a typed answer to an exercise. Its pupil may be `warned` that marking fails it."""

        def change(progress: Progress) -> Progress:
            now = self._after(self.answers_to(course, name).saved_at)
            work = ExerciseWork(code, now, cell=cell)
            if passed:
                work = ExerciseWork(code, now, code, now, cell, cell, warned)
            return progress.merge(Progress(exercises={course.progress_key(name): work}))

        self._update(change)

    def save_prediction(self, course: Course, name: str, option: str) -> None:
        """Lock an option in, unless one is locked in already."""
        locked = {course.progress_key(name): LockedPrediction(option, self._after(0))}
        self._update(lambda known: replace(known, predictions=locked | dict(known.predictions)))

    def save_name(self, name: str, *, may_be_another: bool = False) -> None:
        """Say whose work this is. What was set aside under that name joins it.

        If the name `may_be_another` pupil's, the work remembers its old one, and a copy is set
        aside under that.
        """

        def change(known: Progress) -> Progress:
            joined = known.merge(self.earlier.work_of(Progress(name)))
            if may_be_another and known.name and known.has_work:
                self.earlier.keep(replace(known, ids=_new_ids()))
                joined = replace(joined, former_names=joined.former_names | {known.name})
            return self._named(joined, name)

        self._update(change)

    def go_back_to(self, before: Progress) -> None:
        """Drop all the work that this pupil's record has gained since it was as `before`."""
        self._update(lambda known: replace(before, ids=known.ids))

    def hand_over(self, newcomer: Progress) -> None:
        """Set this pupil's work aside, and go on with whatever the newcomer left here."""

        def change(last: Progress) -> Progress:
            if not is_blank(last):
                self.earlier.keep(last)
            self.handovers += 1
            return self._named(newcomer.merge(self.earlier.work_of(newcomer)), newcomer.name)

        self._update(change, for_same_pupil=False)

    def clear(self) -> None:
        """Forget everything, files that were set aside included."""

        def change(_: Progress) -> Progress:
            self.handovers += 1
            self.warning = None
            return Progress()

        self._update(change, for_same_pupil=False)
        self.earlier.clear()
        delete_autosaves(self.path)
        delete_files(files_beside(self.path, "damaged"))

    def _named(self, progress: Progress, name: str) -> Progress:
        name = kept_spelling(name, progress.name)
        return replace(progress, name=name, named_at=self._after(progress.named_at))

    def _after(self, earlier: float) -> float:
        """Now, but later than work from a computer whose clock runs ahead."""
        return round(max(self._clock(), earlier + 0.01), 3)

    def _update(self, change: Callable[[Progress], Progress], for_same_pupil: bool = True) -> None:
        """Read, change and write under one lock, so that no other notebook's work is lost."""
        handovers, obstacle = self.handovers, None
        with self._telling_listeners(), ExitStack() as locked:
            try:
                locked.enter_context(self._lock())
                self._take_in_file()
            except RiverError as error:
                obstacle = error.reason
            if for_same_pupil and self.handovers != handovers:
                raise ChangedHandsError
            changed = change(self.progress)
            if changed == self.progress and not self._is_unsaved:
                return
            changed = replace(changed, ids=changed.ids or _new_ids())
            if len(text := to_json(changed)) > PROGRESS_FILE.limit:
                raise RiverError(Message("progress.full"))
            self.progress = changed
            obstacle = obstacle or self._write(text)
            if obstacle:
                self._is_unsaved = True
                self.warning = Message("progress.not_saved", cause=obstacle)

    def _take_in_file(self) -> None:
        """Raises `RiverError` if the file is there, but must not be replaced just now."""
        try:
            with self.path.open("rb") as file:
                raw = file.read(PROGRESS_FILE.limit + 1)
        except (FileNotFoundError, NotADirectoryError):
            self._is_unsaved = bool(self.progress.ids)  # `clear` empties it, so this is a mishap
            self._last_seen, self._is_damaged = None, False
            return
        except OSError as error:  # may pass, as on a network drive, so it is no damage
            reason = Message("progress.unreadable", file=self.path.name, cause=error.strerror)
            raise RiverError(reason) from None
        if raw == self._last_seen:
            return
        try:
            saved = read_progress(decode(raw))
        except NewerFormatError:
            raise
        except RiverError:
            self.warning = Message("progress.damaged")
            self._is_damaged = self._is_unsaved = True
        else:
            # Each notebook that opens a file with no id must give it the same one.
            ids = saved.ids or frozenset([hashlib.sha256(raw).hexdigest()[:16]])
            self._adopt(replace(saved, ids=ids))
        self._last_seen = raw

    def _adopt(self, saved: Progress) -> None:
        if self.progress.ids and not self.progress.ids & saved.ids:
            self.handovers += 1
            self._is_unsaved = False
        self.progress = saved.merge(self.progress) if self._is_unsaved else saved
        self._is_damaged = False

    def _write(self, text: str) -> Wording | None:
        """Returns why the file could not be written, if it could not."""
        warning = None if self._is_unsaved else self.warning
        if self._is_damaged:
            try:
                aside = self.path.rename(new_name_beside(self.path, "damaged"))
            except OSError:
                return Message("progress.damaged_and_stuck", file=self.path.name)
            warning, self._is_damaged = Message("progress.set_aside", file=aside.name), False
        try:
            write_text(self.path, text, overwrite=True)
        except RiverError as error:
            return error.reason
        self._last_seen, self._is_unsaved, self.warning = text.encode(), False, warning
        return None

    @contextmanager
    def _telling_listeners(self) -> Iterator[None]:
        before = self.progress, self.warning, self.handovers
        try:
            yield
        finally:
            if (self.progress, self.warning, self.handovers) != before:
                self.changes.notify()

    @contextmanager
    def _lock(self) -> Iterator[None]:
        if runs_in_browser():  # there a lock could only be a file, which a closed tab would leave
            yield
            return
        from filelock import FileLock, Timeout

        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=_LOCK_SECONDS)
        try:
            lock.acquire()
        except Timeout:
            raise RiverError(Message("progress.locked", file=self.path.name)) from None
        except (OSError, NotImplementedError):
            pass  # a read-only folder fails again at the write, which says so
        try:
            yield
        finally:
            lock.release()


def _new_ids() -> frozenset[str]:
    return frozenset([secrets.token_hex(8)])


def progress_path() -> Path:
    """Where this course folder's progress file is, or will be."""
    return Path(os.environ.get(LOCATION_VARIABLE) or course_folder() / FILE_NAME)


def current_store() -> Store:
    """The store that all the notebooks of this course folder share, brought up to date."""
    store = _store_at(progress_path())
    store.reload()
    return store


_store_at = cache(Store)
