"""The TOML files of a course folder, and the kinds of value that only they have."""

import keyword
import os
import textwrap
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from rd_widgets.common.errors import PuzzleError, RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.common.toml_tables import TomlKeyError, TomlTable, parse_toml
from rd_widgets.execution.values import is_plain
from rd_widgets.learning.missions.recipes import Between

FORMAT = 1

_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


@contextmanager
def errors_in(file: Path) -> Iterator[None]:
    """Name the file in any error."""
    try:
        yield
    except RiverError as error:
        raise RiverError(Message("common.in_file", file=file, cause=error.reason)) from None


def read_data(file: Path) -> dict[str, Any]:
    """A file's data, if its format is one that this release knows."""
    text = read_text(file)
    with errors_in(file):
        data = parse_toml(text)
        version = whole_number(peek(data, "format"))
        if version and version > FORMAT:
            raise TomlKeyError(("format",), Message("course_file.newer", format=version))
        if version != FORMAT:
            raise TomlKeyError(("format",), Message("course_file.no_format", format=FORMAT))
        try:
            repr(data)
        except (ValueError, RecursionError):  # a number such as 0xfff... that Python cannot write
            raise RiverError(Message("toml.too_long_or_deep")) from None
    return data


def with_plain_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """A file's keys may be in any letter case."""
    return {key.strip().casefold(): value for key, value in data.items()}


def peek(data: Mapping[str, Any], key: str) -> Any:
    """The value of a key that decides which other keys there may be."""
    return with_plain_keys(data).get(key)


def is_python_name(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)


def path_inside(folder: Path, written: str) -> Path:
    """The file that a path in one of the folder's files means. Raises `PuzzleError`."""
    if "\0" in written:
        raise PuzzleError(Message("file.not_a_path", path=quoted(written)))
    path = folder / written.strip().replace("\\", "/")
    is_inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    if PureWindowsPath(written).anchor or not is_inside:
        raise PuzzleError(Message("course_file.outside_folder", path=quoted(written)))
    return path


class FolderTable(TomlTable):
    """A table of a course's file."""

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        """Name this key in any error that does not name one yet."""
        try:
            yield
        except TomlKeyError:
            raise
        except RiverError as error:
            raise self.error(key, error.reason) from None

    def check_counts(self, **most: int) -> None:
        """Refuse a list, or a table, that has more items than its key is allowed."""
        for key, limit in most.items():
            value = self.value(key, ())
            if isinstance(value, list | Mapping) and len(value) > limit:
                raise self.error(key, Message("course_file.too_many", most=limit))

    def code(self, key: str) -> str:
        """Python or Markdown. Unlike `text`, this keeps how the lines are indented."""
        return self._as_code(key, self.value(key, ""))

    def codes(self, key: str) -> tuple[str, ...]:
        return tuple(self._as_code(key, item) for item in self.items(key))

    def exact_texts(self, key: str) -> tuple[str, ...]:
        """Texts that are compared with a program's, so that not a letter may change."""
        if not all(isinstance(item, str) for item in self.items(key)):
            raise self.error(key, Message("toml.not_text"))
        return tuple(self.items(key))

    def switch(self, key: str, default: bool = False) -> bool:
        written = str(self.value(key, default)).strip().casefold()
        if written not in _SWITCHES:
            raise self.error(key, Message("course_file.not_a_switch"))
        return _SWITCHES[written]

    def one_of(self, key: str, valid: Collection[str], default: str | None = None) -> str:
        return self._valid(key, self.text(key, default), valid)

    def some_of(self, key: str, valid: Collection[str]) -> tuple[str, ...]:
        """Names, in a list or in one text, with or without brackets after them."""
        words = " ".join(self.texts(key)).replace(",", " ").replace("()", " ").split()
        return tuple(dict.fromkeys(self._valid(key, word, valid) for word in words))

    def numbers(self, key: str, low: int, high: int) -> tuple[int, ...]:
        numbers = [whole_number(item) for item in self.items(key)]
        valid = tuple(n for n in numbers if n is not None and low <= n <= high)
        if len(valid) < len(numbers):
            raise self.error(key, Message("course_file.not_numbers", low=low, high=high))
        return valid

    def between(self, key: str, low: int, high: int, default: Between) -> Between:
        """One number, or the least and the most."""
        if key not in self:
            return default
        numbers = self.numbers(key, low, high)
        if len(numbers) not in (1, 2) or numbers[0] > numbers[-1]:
            raise self.error(key, Message("course_file.not_a_range"))
        return Between(numbers[0], numbers[-1])

    def mapping(self, key: str) -> Mapping[str, Any]:
        """A table whose keys are the author's own."""
        value = self.value(key, {})
        if not isinstance(value, Mapping):
            raise self.error(key, Message("toml.not_a_section"))
        return value

    def by_file_name(self, key: str) -> Iterator[tuple[str, Any]]:
        """The items of a `mapping`. TOML reads `fares.txt` with no quotes as a table."""
        for name, value in self.mapping(key).items():
            if isinstance(value, Mapping) and len(value) == 1:
                ((ending, value),) = value.items()
                name = f"{name}.{ending}"
            yield name, value

    def by_variable(self, key: str) -> Mapping[str, Any]:
        """A `mapping` whose keys must be names in Python."""
        for name in self.mapping(key):
            if not is_python_name(name):
                raise self.error(key, Message("course_file.not_a_name", name=quoted(name)))
        return self.mapping(key)

    def variables(self) -> Mapping[str, object]:
        """What a program is given before its first line."""
        variables = self.by_variable("variables")
        if not all(map(is_plain, variables.values())):
            raise self.error("variables", Message("course_file.not_plain"))
        return variables

    def _as_code(self, key: str, value: object) -> str:
        if not isinstance(value, str):
            raise self.error(key, Message("toml.not_text"))
        return textwrap.dedent(value.replace("\u00a0", " ")).strip("\n").rstrip()

    def _valid(self, key: str, word: str, valid: Collection[str]) -> str:
        if word.casefold() not in valid:
            advice = suggestion(word, sorted(valid))
            raise self.error(key, Message("course_file.unknown", word=quoted(word), advice=advice))
        return word.casefold()
