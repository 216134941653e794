"""The pupils of one course folder. The first works in the folder itself, the rest inside it."""

import os
import re
import secrets
import shutil
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import (
    allowed_stem,
    delete_files,
    half_written_in,
    read_text,
    write_text,
)
from rd_widgets.common.text import Message, say
from rd_widgets.learning.notebook_folder import PUPILS_FOLDER, own_folder
from rd_widgets.learning.work.autosaves import AUTOSAVE_FOLDER
from rd_widgets.learning.work.formats import PROGRESS_FILE, read_progress
from rd_widgets.learning.work.places import CLEAR_MARK, FILE_NAME, first_progress_path
from rd_widgets.learning.work.progress_file import files_beside, locked
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store

EARLIER_NOTEBOOKS = "river-dragons-earlier-notebooks"

_LONGEST_FOLDER_NAME = 40


class PupilsPlace(NamedTuple):
    folder: Path
    file: Path
    identity: Progress


def pupils_in(top: Path) -> list[PupilsPlace]:
    """The first pupil, who may be nobody yet, and then the others."""
    others = sorted((top / PUPILS_FOLDER).glob(f"*/{FILE_NAME}"))
    places = [(top, first_progress_path(top)), *((file.parent, file) for file in others)]
    return [PupilsPlace(folder, file, _identity_in(file)) for folder, file in places]


def place_of(top: Path, pupil: Progress) -> PupilsPlace | None:
    return next((each for each in pupils_in(top) if each.identity.is_same_pupil(pupil)), None)


def give_folder(top: Path, work: Progress) -> PupilsPlace:
    """Add work to its pupil's folder, which is made if they have none. Raises `RiverError`."""
    with locked(top / PUPILS_FOLDER):
        if (place := place_of(top, work)) is None:
            folder = _new_folder(top / PUPILS_FOLDER, work.name)
            place = PupilsPlace(folder, folder / FILE_NAME, work.identity)
        (store := Store(place.file)).merge(work)
    if store.warning and store.warning.id == "progress.not_saved":
        raise RiverError(store.warning.arguments["cause"])
    return place


def delete_all_work(top: Path) -> None:
    """Everybody's. Notebooks that are still open see the mark, and forget what they hold."""
    first = first_progress_path(top)
    write_text(first.with_name(CLEAR_MARK), secrets.token_hex(8), overwrite=True)
    for place in pupils_in(top):
        with locked(place.file):  # a save that had begun ends first
            delete_files([place.file])
    if own_folder():
        os.chdir(top)
    folders = top / PUPILS_FOLDER, top / EARLIER_NOTEBOOKS, first.with_name(AUTOSAVE_FOLDER)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
    beside = (files_beside(first, reason) for reason in ("damaged", "earlier", "class"))
    files = [first, *chain.from_iterable(beside)]
    files += [path for folder in {top, first.parent} for path in half_written_in(folder)]
    files += [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    delete_files(files)
    if stuck := next(filter(os.path.lexists, files), None):
        raise RiverError(Message("my_work.not_cleared", file=stuck))


def _identity_in(file: Path) -> Progress:
    """The file begins with it, and thirty pupils' work would take too long to read."""
    with suppress(OSError, RiverError), file.open(encoding="utf-8", errors="replace") as lines:
        return read_progress(lines.readline(PROGRESS_FILE.limit) + "]}")
    with suppress(RiverError):
        return read_progress(read_text(file, limit=PROGRESS_FILE.limit)).identity
    return Progress()


def _new_folder(parent: Path, name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name or say("my_work.nobody")))[:_LONGEST_FOLDER_NAME]
    stem = allowed_stem(stem)
    folders = (parent / (f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    return next(each for each in folders if not os.path.lexists(each))
