"""The lessons and groups of `course.toml`, as the maker reads and mends them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text, write_text
from rd_widgets.common.text import Message
from rd_widgets.learning.course_files.folder import COURSE_FILE, name_in_lesson
from rd_widgets.learning.course_files.tables import (
    FolderTable,
    errors_in,
    peek,
    read_data,
    with_plain_keys,
)
from rd_widgets.learning.courses.course_file import FILE_KEYS, LESSON_KEYS, OLD_NAMES_KEY
from rd_widgets.learning.missions.constructs import CONSTRUCTS
from rd_widgets.teaching.authoring.maker.boxes import items_of
from rd_widgets.teaching.authoring.maker.toml_edits import edited, with_changes

NO_LESSON, NEW_LESSON = "", "new"  # any other lesson goes by its number

_LISTS = ("review", "exercises")  # the keys of a lesson that may name the folder's own exercises


class CourseOutline:
    """Changes wait until `write`. A folder that is no course yet has no lessons."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / COURSE_FILE
        self._data = self._read = read_data(self._file) if os.path.lexists(self._file) else {}
        with errors_in(self._file):
            for key in ("groups", OLD_NAMES_KEY):
                FolderTable(self._data, FILE_KEYS).mapping(key)
            self._tables()

    @property
    def titles(self) -> dict[str, str]:
        """Of the lessons, by number."""
        return {number: table.text("title", "") for number, table in self._tables().items()}

    def lesson_of(self, name: str) -> str:
        for number, table in self._tables().items():
            if any(name_in_lesson(each) == name for key in _LISTS for each in table.texts(key)):
                return number
        return NO_LESSON

    def taught_by(self, lesson: str) -> set[str]:
        """An exercise that is in no lesson, or in a new one, comes after them all."""
        taught: set[str] = set()
        for number, table in self._tables().items():
            taught.update(table.some_of("teaches", CONSTRUCTS))
            if number == lesson:
                break
        return taught

    def add_lesson(self, title: str) -> str:
        """Its number. One of that title is not added again, so a save can be repeated."""
        if title not in self.titles.values():
            self._set_lessons([*self._lessons(), {"title": title}])
        return next(number for number, each in self.titles.items() if each == title)

    def place(self, name: str, lesson: str) -> None:
        """Put an exercise at the end of a lesson, unless it is in that one."""
        if lesson == self.lesson_of(name):
            return
        if lesson not in (NO_LESSON, *self.titles):
            raise RiverError(Message("maker.lesson_gone"))
        lessons = [_with_name_changed(each, name, None) for each in self._lessons()]
        if lesson != NO_LESSON:
            chosen = lessons[at := int(lesson) - 1]
            listed = items_of(with_plain_keys(chosen), "exercises")
            lessons[at] = with_changes(chosen, {"exercises": [*listed, name]})
        self._set_lessons(lessons)

    def rename(self, name: str, new_name: str | None) -> None:
        """In every lesson and group, and so that pupils' work follows. None takes it out."""
        self._set_lessons([_with_name_changed(each, name, new_name) for each in self._lessons()])
        if groups := peek(self._data, "groups"):
            changed = {group: _changed(groups[group], name, new_name) for group in groups}
            self._data = with_changes(self._data, {"groups": changed})
        old_names = dict(peek(self._data, OLD_NAMES_KEY) or {})
        if new_name not in (None, first := old_names.pop(name, name)):
            old_names[new_name] = first
        self._data = with_changes(self._data, {OLD_NAMES_KEY: old_names or None})

    def write(self) -> None:
        if self._data != self._read:
            write_text(self._file, edited(read_text(self._file), self._data), overwrite=True)

    def _lessons(self) -> list[Any]:
        return items_of(with_plain_keys(self._data), "lessons")

    def _set_lessons(self, lessons: list[Any]) -> None:
        if lessons != self._lessons():
            self._data = with_changes(self._data, {"lessons": lessons})

    def _tables(self) -> dict[str, FolderTable]:
        return {
            str(number): FolderTable(lesson, LESSON_KEYS, ("lessons", number))
            for number, lesson in enumerate(self._lessons(), 1)
        }


def _with_name_changed(
    lesson: Mapping[str, Any], name: str, new_name: str | None
) -> dict[str, Any]:
    plain = with_plain_keys(lesson)
    lists = {key: _changed(plain[key], name, new_name) for key in _LISTS if key in plain}
    return with_changes(lesson, lists)


def _changed(listed: Any, name: str, new_name: str | None) -> Any:
    items = listed if isinstance(listed, list) else [listed]
    changed = [new_name if name_in_lesson(str(each).strip()) == name else each for each in items]
    return listed if changed == items else [each for each in changed if each is not None]
