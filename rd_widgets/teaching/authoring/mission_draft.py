"""A mission that a teacher is making: its file's data, which is read as that file would be."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import FileInTheWayError, is_too_big, read_text, too_big, write_text
from rd_widgets.common.text import Message, Wording, quoted, suggestion
from rd_widgets.common.toml_tables import TomlKeyError, parse_toml
from rd_widgets.learning.course_files.folder import EXERCISES_FOLDER, FolderFiles, exercise_name
from rd_widgets.learning.course_files.river_keys import RIVER_KEYS, read_rivers
from rd_widgets.learning.course_files.tables import (
    FORMAT,
    FolderTable,
    is_python_name,
    peek,
    read_data,
    with_plain_keys,
)
from rd_widgets.learning.courses.bundled import load_course
from rd_widgets.learning.courses.course_file import commands_on_offer, exercise_files, is_copy
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.reading import PlaceInCourse, exercise_from
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.teaching.authoring.starting import new_course

SEEN, UNSEEN = "rivers", "unseen"

_KINDS = ("mission", "order")
_LONGEST_NAME = 60
_LONGEST_LIST_ON_A_LINE = 60  # characters


def mission_names(folder: Path) -> list[str]:
    """The missions that a folder has files for."""
    names = []
    for name, path in exercise_files(FolderFiles(folder)).items():
        with suppress(RiverError):
            if str(peek(read_data(path), "kind")).strip().casefold() in _KINDS:
                names.append(name)
    return names


class MissionDraft:
    """A new mission, or the one called `name`. Comments and keys that it does not change stay."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        if is_copy(folder):
            raise RiverError(Message("authoring.is_a_copy", folder=folder))
        self.folder, self.chosen_name = folder.absolute(), name or ""
        self.data: dict[str, Any] = {"format": FORMAT, "kind": _KINDS[0]}
        self._file: tuple[Path, str] | None = None  # as it was last read or saved
        if name is not None:
            if name not in (names := mission_names(folder)):
                advice = suggestion(name, names)
                raise RiverError(Message("maker.no_mission", name=quoted(name), advice=advice))
            self._file = self.path, read_text(self.path)
            self.data = with_plain_keys(parse_toml(self._file[1]))
        self._saved = deepcopy(self.data)

    @property
    def name(self) -> str:
        """The chosen one, or else one from the title."""
        words = "_".join(re.findall(r"\w+", str(self.data.get("title", "")).casefold()))
        words = words[:_LONGEST_NAME]
        return self.chosen_name or (words if is_python_name(words) else f"mission_{words}")

    @property
    def path(self) -> Path:
        files = exercise_files(FolderFiles(self.folder))
        return files.get(self.name, self.folder / EXERCISES_FOLDER / f"{self.name}.toml")

    @property
    def saved_name(self) -> str:
        """That of the file that it was opened from or last saved in, or "" for a new one."""
        return exercise_name(self._file[0]) if self._file else ""

    @property
    def is_saved(self) -> bool:
        return self.data == self._saved

    @property
    def table(self) -> FolderTable:
        """For reading its keys as the course will."""
        return FolderTable(self.data, list(self.data))

    def rename(self, name: str) -> None:
        name = name.strip().removesuffix(".toml")
        if name and not (is_python_name(name) and len(name) <= _LONGEST_NAME):
            raise RiverError(Message("course_file.not_a_name", name=quoted(name)))
        self.chosen_name = name

    def set(self, key: str, value: object) -> None:
        """None or an empty value takes the key out."""
        if value in (None, "", []):
            self.data.pop(key, None)
        else:
            self.data[key] = value

    def set_rivers(self, **keys: object) -> None:
        """Like `set`, but nothing changes unless all the rivers can be built."""
        before = dict(self.data)
        try:
            for key, value in keys.items():
                self.set(key, value)
            rivers = self.rivers()
            _ = rivers.seen, rivers.unseen([0])
        except RiverError as error:
            self.data = before
            raise RiverError(_cause(error)) from None

    def rivers(self) -> RiverSet:
        keys = {key: self.data[key] for key in RIVER_KEYS if key in self.data}
        return read_rivers(FolderTable(keys, RIVER_KEYS), FolderFiles(self.folder), self.path)

    def mission(self) -> Mission:
        """As it stands. Raises `RiverError`."""
        course, taught = self.course(), set[str]()
        if course:
            is_listed = self.name in course.exercises
            taught = course.taught_by(
                course.lesson_of(self.name) if is_listed else course.lessons[-1]
            )
        if not self.rivers().count and self.table.switch("arrive", default=True):
            raise RiverError(Message("maker.needs_river"))
        data, files = {"title": self.name} | self.data, FolderFiles(self.folder)
        mission = exercise_from(data, self.path, files, PlaceInCourse(commands_on_offer(taught)))
        assert isinstance(mission, Mission)
        return mission

    def course(self) -> Course | None:
        """None while the folder has no course, or one of its other files cannot be read."""
        with suppress(RiverError):
            return load_course(self.folder)
        return None

    def save(self, *, overwrite: bool = False) -> Path:
        """Raises `FileInTheWayError` for any file but the one that was opened, as it was then."""
        if not self.data.get("title"):
            raise RiverError(Message("maker.needs_title"))
        self.mission()  # a file that cannot be read would stop the whole course from opening
        path, course = self.path, self.course()
        if os.path.lexists(path):
            if not overwrite and self._file != (path, read_text(path)):
                is_ours = self._file is not None and self._file[0] == path
                id = "maker.changed_elsewhere" if is_ours else "maker.name_taken"
                raise FileInTheWayError(Message(id, name=self.name))
        elif course and self.name in course.exercises:
            raise RiverError(Message("course_file.listed_twice", name=self.name))
        if is_too_big(text := self._text()):
            raise RiverError(too_big(path.name))
        new_course(self.folder, examples=False)
        write_text(path, text, overwrite=True)
        self.chosen_name, self._file, self._saved = self.name, (path, text), deepcopy(self.data)
        return path

    def _text(self) -> str:
        """The old file with only the changes or, if that would read wrongly, a new one."""
        with suppress(TOMLKitError, RiverError):
            text = _edited(self._file[1] if self._file else "", self.data)
            if with_plain_keys(parse_toml(text)) == self.data:
                return text
        return tomlkit.dumps(self.data)


def _edited(text: str, data: Mapping[str, Any]) -> str:
    document = tomlkit.parse(text)
    old, spellings = with_plain_keys(document.unwrap()), {k.strip().casefold(): k for k in document}
    for key in old.keys() - data.keys():
        del document[spellings[key]]
    for key, value in data.items():
        if value != old.get(key):
            document[spellings.get(key, key)] = _item(value)
    return tomlkit.dumps(document)


def _item(value: Any) -> Any:
    """As a person would write it: code between three quotes, and a table on one line."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_item, value))
        return items.multiline(len(items.as_string()) > _LONGEST_LIST_ON_A_LINE)
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        return tomlkit.value(f"'''\n{value}'''")
    return value


def _cause(error: RiverError) -> Wording:
    """Whoever makes a mission in a widget has seen no file and no key."""
    reason = error.cause if isinstance(error, TomlKeyError) else error.reason
    while isinstance(reason, Message) and reason.id in ("common.in_file", "toml.in_key"):
        reason = reason.arguments["cause"]
    return reason
