"""Games and puzzles that are saved by themselves, in a hidden folder beside the progress file."""

import os
from contextlib import suppress
from pathlib import Path

from rd_widgets.common.files import delete_files, newest_first, write_text

AUTOSAVE_FOLDER = ".river-dragons-autosaves"
MOST_KEPT = 20  # of each kind


class Autosaves:
    """The files of one kind. Each piece of work has its own, so none replaces another."""

    def __init__(self, progress_file: Path, suffix: str) -> None:
        self._folder, self._suffix = progress_file.absolute().with_name(AUTOSAVE_FOLDER), suffix

    def paths(self) -> list[Path]:
        """The newest comes first."""
        with suppress(OSError):
            return newest_first(self._folder.glob(f"*{self._suffix}"))
        return []

    def new_path(self) -> Path:
        return self._folder / f"{os.urandom(6).hex()}{self._suffix}"

    def write(self, path: Path, text: str) -> None:
        """Raises `RiverError`."""
        is_new = not os.path.lexists(path)
        write_text(path, text, overwrite=True)
        if is_new:
            delete_files([each for each in self.paths() if each != path][MOST_KEPT - 1 :])


class Autosave:
    """One game or puzzle. If it goes on from an `earlier` autosave, it takes that one's place.

    It never writes to that file, which another open widget may still be using.
    """

    def __init__(self, autosaves: Autosaves, earlier: Path | None = None) -> None:
        self._autosaves, self._text = autosaves, ""
        self._earlier = [earlier] if earlier else []
        self._path = autosaves.new_path()

    def save(self, text: str) -> None:
        """Raises `RiverError`."""
        if text != self._text:
            self._autosaves.write(self._path, text)
            delete_files(self._earlier)
            self._text, self._earlier = text, []

    def delete(self) -> None:
        delete_files([self._path, *self._earlier])
        self._text, self._earlier = "", []
