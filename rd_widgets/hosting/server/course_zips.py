"""Course folders as zips."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import write_bytes, write_text, zipped
from rd_widgets.common.text import Message, quoted
from rd_widgets.hosting.server import limits
from rd_widgets.hosting.server.refusals import too_large
from rd_widgets.learning.course_files.folder import COURSE_FILE, FolderFiles
from rd_widgets.learning.course_files.tables import read_data
from rd_widgets.learning.course_files.zips import extract_courses
from rd_widgets.learning.courses.bundled import BUNDLED
from rd_widgets.learning.courses.course_file import exercise_files, read_course
from rd_widgets.learning.courses.model import Lesson
from rd_widgets.learning.notebook_folder import is_litter
from rd_widgets.teaching.authoring.sent_translations import catalogues_for_part

TOP_FOLDER = "course"


def packed(folder: Path, top: str = TOP_FOLDER, *, without: str = "") -> bytes:
    """The same files always give the same bytes."""
    paths = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    kept = (path for path in paths if not is_litter(path.parts) and path.name != without)
    return zipped(top, {path.as_posix(): (folder / path).read_bytes() for path in kept})


def unpack(content: bytes, place: Path) -> Path:
    """Returns the folder of the outermost course file. Raises `RiverError`."""
    try:
        found = extract_courses(
            content, place, most_bytes=limits.COURSE_BYTES, most_files=limits.COURSE_FILES
        )
    except zipfile.LargeZipFile:
        megabytes, most = limits.COURSE_BYTES // limits.MEGABYTE, limits.COURSE_FILES
        raise too_large(Message("server.big_course", megabytes=megabytes, files=most)) from None
    except zipfile.BadZipFile:
        raise RiverError(Message("server.bad_zip")) from None
    if not found:
        raise RiverError(Message("server.zip_without_course", file=COURSE_FILE))
    if len(found) > 1:
        names = [quoted(folder.relative_to(place).as_posix()) for folder in found]
        raise RiverError(Message("server.zip_of_courses", folders=names[:2]))
    return found[0]


@contextmanager
def unpacked(content: bytes) -> Iterator[Path]:
    """A course's folder, for the while. Errors name its files as the teacher knows them."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = unpack(content, Path(scratch).resolve())
        try:
            yield folder
        except RiverError as error:
            if str(folder) not in str(error):
                raise
            raise RiverError(without_folder(str(error), folder)) from None


def without_folder(text: str, folder: Path) -> str:
    return text.replace(f"{folder}{os.sep}", "").replace(str(folder), TOP_FOLDER)


@lru_cache(maxsize=64)  # a whole class asks at once
def only_exercises(copy: bytes, names: frozenset[str]) -> bytes:
    """A pupils' copy without the other exercises, in any language. Lessons keep their numbers."""
    with unpacked(copy) as folder:
        files = FolderFiles(folder)
        course, data = read_course(files, BUNDLED), read_data(folder / COURSE_FILE)
        catalogues = catalogues_for_part(course.only(names), with_why=True)
        for name, content in catalogues.items():
            write_bytes(folder / name, content, overwrite=True)
        if names >= course.exercises.keys():
            return packed(folder) if catalogues else copy
        hidden = [path for name, path in exercise_files(files).items() if name not in names]
        for path in (*hidden, *folder.rglob("*.ipynb")):  # notebooks have every brief
            path.unlink()
        tables = zip(data.get("lessons", ()), course.lessons, strict=False)
        lessons = [_lesson_with(names, table, lesson) for table, lesson in tables]
        write_text(
            folder / COURSE_FILE,
            tomlkit.dumps({**data, "lessons": lessons, "groups": {}}),
            overwrite=True,
        )
        return packed(folder)


def _lesson_with(names: frozenset[str], table: dict[str, Any], lesson: Lesson) -> dict[str, Any]:
    """Its lists name `lesson.exercises` in order, though perhaps by their files or courses."""
    exercises = iter(lesson.exercises)
    lists = {
        key: [written for written in table.get(key, ()) if next(exercises).name in names]
        for key in ("review", "exercises", "puzzles")
    }
    if not any(lists.values()):
        return {"title": str(lesson.number), "teaches": list(lesson.teaches)}
    return {key: value for key, value in (table | lists).items() if key != "notebook"}
