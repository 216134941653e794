"""Which folders are one pupil's, and which are a class's, going by the whole tree of them.

A zip counts as a folder. One that anybody could have made, such as `lessons` or `Version 2`, does
not count at all.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.identity import (
    by_identity,
    claimed_name,
    clash,
    rivals,
    typed_name,
)
from rd_widgets.teaching.marking.names import (
    agree,
    different_names,
    is_class,
    name_in,
    tidy,
    without_copy_number,
    words,
)
from rd_widgets.teaching.marking.own_files import course_folder_of

_ARCHIVE = re.compile(r"(-\d{8}T\d{6}Z(-\d+)*)?\.(zip|eml)$", re.IGNORECASE)  # as Drive names one
_MOST_COPIES = 2  # of one notebook, in a folder that nothing else shows to be one pupil's


class PupilFolder(NamedTuple):
    """The files of one pupil. A folder such as `Homework.zip` gives no `name`."""

    name: str
    files: list[HandIn]
    is_doubtful: bool = False


class _Holds(Enum):
    ONE_PUPIL = auto()
    SEVERAL = auto()
    UNCLEAR = auto()


@dataclass
class _Folder:
    name: str
    own_files: list[HandIn] = field(default_factory=list)
    subfolders: dict[str, "_Folder"] = field(default_factory=dict)

    @cached_property
    def files(self) -> list[HandIn]:
        return self.own_files + [file for each in self.subfolders.values() for file in each.files]

    @cached_property
    def has_work(self) -> bool:
        return any(file.has_work for file in self.files)

    @cached_property
    def typed_names(self) -> list[str]:
        return different_names(map(typed_name, by_identity(self.files)))

    @cached_property
    def names(self) -> list[str]:
        """The name on each piece of work, typed or else in its file's name."""
        groups = by_identity([file for file in self.files if file.has_work])
        names = (typed_name(group) or group[0].outside_name for group in groups)
        return different_names(name for name in names if words(name) != words(self.name))

    @cached_property
    def places(self) -> list["_Folder"]:
        """Where the work is. Without any at the top, a subfolder with none may be a pupil's."""
        inside = list(self.subfolders.values())
        if any(file.has_work for file in self.own_files) or not inside:
            return [self, *(each for each in inside if each.has_work)]
        return inside

    @cached_property
    def is_named_after_pupil(self) -> bool:
        names = self.typed_names
        return len(names) <= 2 and any(agree(name, self.name) for name in names)

    @cached_property
    def has_named_subfolder(self) -> bool:
        return any(
            f.is_named_after_pupil or f.has_named_subfolder for f in self.subfolders.values()
        )

    @cached_property
    def has_rivals(self) -> bool:
        return any(rivals(self.files))

    @cached_property
    def has_copied_work(self) -> bool:
        """Whether one pupil's progress is here under the names of several."""
        return any(
            len(different_names(claimed_name(file, has_typed_name=True) for file in group)) > 1
            for group in by_identity(self.files)
        )

    @cached_property
    def holds(self) -> _Holds:
        """As far as the folder itself shows."""
        if self.is_named_after_pupil:
            return _Holds.ONE_PUPIL
        homes = {file: name for name, each in self.subfolders.items() for file in each.files}
        if (
            is_class(self.name)
            or self.has_named_subfolder
            or self.has_copied_work
            or len(self.typed_names) > 1
            or (self.has_rivals and len(self.names) > 1)
            or any(a in homes and homes[a] != homes.get(b, homes[a]) for a, b in rivals(self.files))
        ):
            return _Holds.SEVERAL
        is_plain = self.places == [self] and not self.has_rivals and len(self.names) < 2
        return _Holds.ONE_PUPIL if is_plain else _Holds.UNCLEAR


def pupil_folders(files: Sequence[HandIn]) -> tuple[list[PupilFolder], list[HandIn]]:
    """The folders that are one pupil's each, and the files that are in none of them."""
    root = _Folder("")
    for file in files:
        folder = root
        for name in _telling_parts(file.path.parent):
            folder = folder.subfolders.setdefault(name.casefold(), _Folder(name))
        folder.own_files.append(file)
    found = list(_share_out(root))
    folders = [each for each in found if isinstance(each, PupilFolder)]
    return folders, [each for each in found if isinstance(each, HandIn)]


def _telling_parts(folder: PurePosixPath) -> list[str]:
    """A zip often holds one folder of its own name, which says no more."""
    parts = [part for each in folder.parts if name_in(part := _ARCHIVE.sub("", each))]
    return [
        part
        for before, part in zip(["", *parts], parts, strict=False)
        if words(without_copy_number(before)) != words(part)
    ]


def _share_out(parent: _Folder) -> Iterator[PupilFolder | HandIn]:
    """The pupils' folders and the loose files in the folder of a class."""
    yield from _with_nameless_folders(parent)
    folders = list(parent.subfolders.values())
    kinds = Counter(each.holds for each in folders if each.has_work)
    is_alone = len(folders) == 1 and not any(file.has_work for file in parent.own_files)
    uses = Counter(name for each in folders for name in each.subfolders)
    common = {name for name, count in uses.items() if count > 1}
    for folder in folders:
        if not kinds and all(file.is_incidental for file in folder.files):
            continue
        if _is_one_pupils(folder, kinds, is_alone):
            name = _name(folder, common, is_beside_pupils=kinds[_Holds.ONE_PUPIL] > 0)
            yield PupilFolder(name, folder.files, _is_doubtful(folder, common))
        elif _is_surely_a_class(folder, kinds):
            yield from _share_out(folder)
        else:
            yield from (_with_doubt(each, folder.name) for each in _share_out(folder))


def _is_one_pupils(folder: _Folder, siblings: Counter[_Holds], is_alone: bool) -> bool:
    """Where a folder does not show, it is taken to be like those beside it."""
    if folder.holds is not _Holds.UNCLEAR:
        return folder.holds is _Holds.ONE_PUPIL
    if siblings[_Holds.SEVERAL] > siblings[_Holds.ONE_PUPIL]:
        return False
    if siblings[_Holds.ONE_PUPIL]:
        return True
    if is_alone:  # what is common to all is no pupil
        ends = _end_of_chain(folder)
        differ = any(clash(*pair) for pair in rivals(folder.files))
        if differ or len(folder.names) > 1 or len(ends.places) > 1:
            return False
    copies = Counter(file for pair in rivals(folder.files) for file in pair)
    return max(copies.values(), default=0) < _MOST_COPIES


def _is_surely_a_class(folder: _Folder, siblings: Counter[_Holds]) -> bool:
    if is_class(folder.name) or folder.has_named_subfolder or folder.has_copied_work:
        return True
    if siblings[_Holds.ONE_PUPIL] >= siblings[_Holds.SEVERAL] and siblings[_Holds.ONE_PUPIL]:
        return False
    return folder.has_rivals or bool(folder.subfolders) or len(folder.typed_names) > 1


def _is_doubtful(folder: _Folder, common: set[str]) -> bool:
    """Whether only the folder says that its files are one pupil's, and they might not be."""
    if folder.is_named_after_pupil:
        return any(a.progress.has_work for a, _ in rivals(folder.files))
    own_places = [each for each in folder.places if each.name.casefold() not in common]
    return folder.has_rivals or len(folder.names) > 1 or len(own_places) > 1


def _end_of_chain(folder: _Folder) -> _Folder:
    [first, *more] = folder.places
    return folder if more or first is folder else _end_of_chain(first)


def _name(folder: _Folder, common: set[str], *, is_beside_pupils: bool) -> str:
    """Of `A/B`, either may be the pupil. Unless something shows which, both are given."""
    name, [inner, *more] = tidy(without_copy_number(folder.name)), folder.places
    if is_beside_pupils or more or inner is folder or inner.name.casefold() in common:
        return name
    return tidy(f"{name}/{_name(inner, common, is_beside_pupils=False)}")


def _with_doubt(found: PupilFolder | HandIn, folder: str) -> PupilFolder | HandIn:
    note = Message("hand_in.folder_split", folder=folder)
    if isinstance(found, HandIn):
        return replace(found, notes=(*found.notes, note))
    files = [replace(file, notes=(*file.notes, note)) for file in found.files]
    return found._replace(name=found.name and tidy(f"{folder}/{found.name}"), files=files)


def _with_nameless_folders(parent: _Folder) -> Iterator[PupilFolder | HandIn]:
    """A zip, or a copy of the course's folder, keeps one pupil's files together with no name."""
    paths = {file.path for file in parent.own_files}
    courses = {folder for path in paths if (folder := course_folder_of(path, paths)) is not None}
    elsewhere = {
        up for each in parent.subfolders.values() for f in each.files for up in f.path.parents
    }
    packs: dict[PurePosixPath | None, list[HandIn]] = defaultdict(list)
    for file in parent.own_files:
        around = (
            up
            for up in file.path.parents
            if up in courses
            or (_ARCHIVE.search(up.name) and not name_in(_ARCHIVE.sub("", up.name)))
        )
        packs[next((up for up in around if up not in elsewhere), None)].append(file)
    for path, files in packs.items():
        if path is not None and _Folder("", files).holds is _Holds.ONE_PUPIL:
            is_sure = path in courses or len(by_identity([f for f in files if f.has_work])) < 2
            yield PupilFolder("", files, not is_sure)
        else:
            yield from files
