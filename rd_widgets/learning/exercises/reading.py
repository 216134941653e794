"""Reading one file of a course folder's `exercises`. None of its code is run."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, get_args

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.toml_tables import TomlKeyError
from rd_widgets.execution.code_errors import too_long
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.course_files.folder import FolderFiles, exercise_name
from rd_widgets.learning.course_files.numbers import read_numbers, with_numbers
from rd_widgets.learning.course_files.tables import (
    FolderTable,
    errors_in,
    is_python_name,
    peek,
    with_plain_keys,
)
from rd_widgets.learning.exercises.exercise import Exercise, ExerciseSource, Tier
from rd_widgets.learning.exercises.kinds import KINDS, TEACHERS_KINDS

MOST_HINTS = MOST_SHORTCUTS = 20

# Of every kind.
PUBLIC_KEYS = ("format", "kind", "title", "brief", "tier", "concepts", "hints", "starter")
_SECRET_KEYS = ("answer", "shortcuts", "paper_brief")
_UNJUDGED_KEYS = (*(key for key in PUBLIC_KEYS if key != "kind"), "shortcuts", "paper_brief")
VERSION_KEY = "version"  # a pupils' copy lacks some of what the version is worked out from
_BUNDLED_KEYS = ("setup", "helpers")


class PlaceInCourse(NamedTuple):
    """What an exercise takes from its lesson, and from those before it."""

    offered: tuple[str, ...]  # the commands of a mission that does not say
    earlier: Mapping[str, Exercise] = MappingProxyType({})
    in_page: bool = False
    is_in_copy: bool = False


def keys_of(kind: type[Exercise]) -> tuple[str, ...]:
    """All that a teacher's file of this kind may have."""
    return (*PUBLIC_KEYS, *_SECRET_KEYS, *kind.public_keys, *kind.secret_keys)


def exercise_from(
    data: Mapping[str, Any], path: Path, folder: FolderFiles, place: PlaceInCourse
) -> Exercise:
    """The exercise that the file at `path` is, or would be, with this data.

    Raises `RiverError`, which names the file and the key.
    """
    with errors_in(path):
        sets = read_numbers(data)
    first, *others = (_read(with_numbers(data, each), path, folder, place) for each in sets)
    return replace(first, variants=tuple(others)) if others else first


def _read(
    data: Mapping[str, Any], path: Path, folder: FolderFiles, place: PlaceInCourse
) -> Exercise:
    with errors_in(path):
        if not is_python_name(name := exercise_name(path)):
            raise RiverError(Message("course_file.not_a_name", name=quoted(name)))
        kind, table = _kind_and_table(data, folder)
        _check_sizes(table)
        shared = {
            "name": name,
            "title": folder.authored(table.text("title") or name),
            "tier": table.one_of("tier", get_args(Tier), "core"),
            "brief": folder.authored(table.code("brief")),
            "paper_brief": table.code("paper_brief"),
            "hints": tuple(map(folder.authored, table.codes("hints"))),
            "folder": folder.folder,
            "concepts": tuple(table.texts("concepts")),
            "starter": table.code("starter"),
            "answer": _read_answer(table),
            "shortcuts": table.codes("shortcuts"),
            "in_page": place.in_page,
            "setup": table.code("setup"),
            "helpers": tuple(place.earlier[helper] for helper in table.texts("helpers")),
        }
        with folder.noting() as named:
            exercise = kind.read(ExerciseFile(table, path, folder, place.offered, shared))
        return replace(
            exercise,
            version=_version(kind, data, named, place),
            source=ExerciseSource(data, folder),
        )


def _version(
    kind: type[Exercise], data: Mapping[str, Any], named: list[bytes | None], place: PlaceInCourse
) -> str:
    """`named` has the files of its rivers."""
    data = with_plain_keys(data)
    if place.is_in_copy or VERSION_KEY in data:
        return str(data.get(VERSION_KEY, ""))
    unjudged = (*_UNJUDGED_KEYS, *kind.keys_not_judged(data))
    judged = sorted((key, _essence(value)) for key, value in data.items() if key not in unjudged)
    # Git and editors change the ends of lines.
    files = [(content or b"").split() for content in named]
    return hashlib.sha256(repr((judged, files)).encode(errors="replace")).hexdigest()[:8]


def _essence(value: object) -> str:
    """Less a text's empty lines and comment lines."""
    if not isinstance(value, str):
        return repr(value)
    return repr([line.rstrip() for line in value.splitlines() if line.strip()[:1] not in ("", "#")])


def _kind_and_table(
    data: Mapping[str, Any], folder: FolderFiles
) -> tuple[type[Exercise], FolderTable]:
    kinds = KINDS if folder.hooks else TEACHERS_KINDS
    written = {key: value for key in ["kind"] if (value := peek(data, key)) is not None}
    kind = kinds[FolderTable(written, ["kind"]).one_of("kind", kinds)]
    _check_keys_are_on_top(data, keys_of(kind))
    bundled = (*_BUNDLED_KEYS, *kind.bundled_keys) if folder.hooks else ()
    return kind, FolderTable(data, (*keys_of(kind), *bundled, VERSION_KEY))


def _check_sizes(table: FolderTable) -> None:
    table.check_counts(hints=MOST_HINTS, shortcuts=MOST_SHORTCUTS)
    for key in ("starter", "answer", "code", "shortcuts"):
        for text in table.items(key):
            if isinstance(text, str) and (error := too_long(text)):
                raise table.error(key, error.reason)


def _read_answer(table: FolderTable) -> str | None:
    answer = table.value("answer", "")
    return (str(answer) if isinstance(answer, int | float) else table.code("answer")) or None


def _check_keys_are_on_top(data: Mapping[str, Any], keys: tuple[str, ...]) -> None:
    """In TOML, a line added at the end of a file lands in its last section."""
    on_top = set(keys) - {"rivers", "reserve"}  # a recipe has these too
    for section in ("recipe", "options", "facts"):
        table = peek(data, section)
        for key in table if isinstance(table, Mapping) else ():
            if key.casefold() in on_top and (section == "recipe" or key in ("answer", "why")):
                raise TomlKeyError((section, key), Message("puzzle_file.key_below_section"))
