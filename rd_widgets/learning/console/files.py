"""A program's own small files. They are texts in memory, so no run can change another's."""

import io
from collections.abc import Mapping

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.user_text import did_you_mean

MOST_FILES = 10
LARGEST_FILE = 20_000  # characters
LONGEST_FILE_NAME = 60

_MODES = {"r", "w", "a", "x", "r+", "w+", "a+", "x+"}


class MissingFileError(FileNotFoundError):
    """Python's own error, which a program may catch, with words for a pupil if it does not."""

    reason: Message


class OwnFiles:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = dict(texts)

    def open(self, file: object, mode: object = "r", *_: object, **options: object) -> io.StringIO:
        """Stands in for the built-in function."""
        name, how = str(file).removeprefix("./"), str(mode).replace("t", "", 1)
        if how not in _MODES:
            raise RiverError(Message("console.bad_mode", mode=quoted(mode)))
        if how[0] == "r" and name not in self.texts:
            raise self._missing(name)
        if how[0] == "x" and name in self.texts:
            raise FileExistsError(name)
        if len({*self.texts, name}) > MOST_FILES or len(name) > LONGEST_FILE_NAME:
            limits = Message("console.too_many_files", most=MOST_FILES, longest=LONGEST_FILE_NAME)
            raise RiverError(limits)
        self.texts[name] = "" if how[0] == "w" else self.texts.get(name, "")
        return _OpenFile(self.texts, name, how)

    def _missing(self, name: str) -> MissingFileError:
        error = MissingFileError(name)
        advice = did_you_mean(name, self.texts)
        error.reason = Message("console.no_such_file", name=quoted(name), advice=advice)
        return error


class _OpenFile(io.StringIO):
    """What is written is kept at once, as Python would keep it when the program ends."""

    def __init__(self, texts: dict[str, str], name: str, mode: str) -> None:
        super().__init__(texts[name], newline=None)
        self._texts, self.name, self._mode = texts, name, mode
        if mode[0] == "a":
            self.seek(0, io.SEEK_END)

    def __repr__(self) -> str:
        return f"<file {self.name!r}>"

    def write(self, text: str) -> int:
        if self._mode == "r":
            raise io.UnsupportedOperation(Message("console.not_for_writing"))
        if self._mode[0] == "a":  # it may be open twice
            self.seek(0)
            super().write(self._texts[self.name])
        count = super().write(text)
        if self.tell() > LARGEST_FILE:
            raise RiverError(Message("console.file_too_big", most=LARGEST_FILE))
        self._texts[self.name] = self.getvalue()
        return count

    def read(self, size: int | None = -1, /) -> str:
        self._check_readable()
        return super().read(size)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self._check_readable()
        return super().readline(size)

    def _check_readable(self) -> None:
        if self._mode in ("w", "a", "x"):
            raise io.UnsupportedOperation(Message("console.not_for_reading"))


# Python puts these names in its errors, and in what it prints for a method.
_OpenFile.__name__ = _OpenFile.__qualname__ = "file"
for _method in (_OpenFile.write, _OpenFile.read, _OpenFile.readline):
    _method.__qualname__ = f"file.{_method.__name__}"
