"""A course's folder, and the files in it that the course is read from."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rd_widgets.common.text.translating import Authored
from rd_widgets.learning.course_files.tables import path_inside

COURSE_FILE = "course.toml"
EXERCISES_FOLDER = "exercises"
GLOSSARY_FILE = "glossary.md"
BUNDLED_FOLDERS = Path(__file__).parents[2] / "content" / "courses"

_LONGEST_COMPARED = 4 * 1024 * 1024  # bytes


def exercise_name(file: Path) -> str:
    """A Mac may store an accent apart from its letter, though nobody types it so."""
    return unicodedata.normalize("NFC", file.stem)


def name_in_lesson(written: str) -> str:
    """A lesson may list one of the folder's exercises by its name or by its file."""
    name = written.replace("\\", "/").removeprefix(f"{EXERCISES_FOLDER}/")
    return name[: -len(".toml")] if name.casefold().endswith(".toml") else name


class FolderFiles:
    """Notes each file that a course names, so as to tell later whether any has changed.

    It compares what they hold: two saves in quick succession can leave the same time and size.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()  # rivers are opened later, perhaps from another folder
        self.exercises = self._list_exercises()
        self._contents: dict[Path, bytes | None] = {}
        self._noted: list[bytes | None] = []

    @property
    def hooks(self) -> str | None:
        """The package that has its Python. A teacher's folder has none: it is only ever data."""
        is_bundled = self.folder.parent == BUNDLED_FOLDERS
        return f"rd_widgets.content.courses.{self.folder.name}.hooks" if is_bundled else None

    def authored(self, text: str) -> str:
        """A text of this course's, which its catalogues may translate."""
        return Authored(text, self.folder)

    def path_in_copy(self, path: Path) -> str:
        """A pupils' copy has no links, so a file goes where it really is."""
        return Path(os.path.realpath(path)).relative_to(os.path.realpath(self.folder)).as_posix()

    def named(self, written: str) -> Path:
        """The file that a path in one of the course's files means. Raises `PuzzleError`."""
        path = path_inside(self.folder, written)
        if path not in self._contents:
            self._contents[path] = _content(path)
        self._noted.append(self._contents[path])
        return path

    @contextmanager
    def noting(self) -> Iterator[list[bytes | None]]:
        """What the files hold that are named meanwhile."""
        self._noted = []
        yield self._noted
        self._noted = []

    def have_changed(self) -> bool:
        return self.exercises != self._list_exercises() or any(
            _content(path) != content for path, content in self._contents.items()
        )

    def _list_exercises(self) -> set[str]:
        """Hidden files and editors' lock files are no exercises."""
        try:
            names = os.listdir(self.folder / EXERCISES_FOLDER)  # noqa: PTH208 - it is quicker
        except (OSError, ValueError):
            return set()
        return {n for n in names if n.lower().endswith(".toml") and not n.startswith((".", "~"))}


def _content(path: Path) -> bytes | None:
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            return None
        with path.open("rb") as file:
            return file.read(_LONGEST_COMPARED)
    except (OSError, ValueError):
        return None
