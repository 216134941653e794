"""Sorting files by the names of their folders, and their own, where no platform has named them.

A name is a pupil's only if it is exactly so. No word means anything, but those of our own files.

With no roster a folder makes one row, unless it holds a pupil's folder or file, two names, or two
answers to one exercise with no id in common. It is then read as a class.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from rd_widgets.common.text import Message
from rd_widgets.teaching.marking import own_files
from rd_widgets.teaching.marking.hand_ins import (
    COPY_NUMBER,
    HandIn,
    Naming,
    Sender,
    Submission,
    are_rivals,
    ids_of,
    titles,
)
from rd_widgets.teaching.marking.names import tidy, words

KnownAs = Callable[[str], tuple[Hashable, ...]]  # the pupils whom a name is exactly

_ARCHIVE = re.compile(r"\.(zip|eml)$", re.IGNORECASE)
_DASH = " - "  # Google puts it between a pupil's name and a title, in either order


class Folders:
    """A folder counts as one submission, unless something shows that it is a class's."""

    def __init__(self, files: Sequence[HandIn], known_as: KnownAs) -> None:
        self._files, self._known_as = files, cache(known_as)
        self._marked_count = sum(not file.is_incidental for file in files)

    def submissions(self) -> Iterator[Submission]:
        files = self._files
        is_course = own_files.is_course_folder({file.path for file in files})
        if is_course and not _shows_several(files) and not self._pupils_below(files, 0):
            yield Submission(Sender("", Naming.FOLDER), list(files))
        elif self._marked_count:
            yield from self._inside(files, 0, "")

    def _inside(self, files: Sequence[HandIn], depth: int, above: str) -> Iterator[Submission]:
        """`above` names the folders on the way, less those that hold everything."""
        folders: dict[str, list[HandIn]] = defaultdict(list)
        loose: list[HandIn] = []
        for file in files:
            (folders[file.folders[depth]] if depth < len(file.folders) else loose).append(file)
        yield from self._loose([file for file in loose if not file.is_incidental], above)
        are_deep = all(len(file.folders) != depth + 1 for file in files if file.has_work)
        # A shared computer's course folder holds several pupils, and its pictures are none of them.
        is_course = own_files.is_course_folder({PurePosixPath(file.path.name) for file in loose})
        for name, some in folders.items():
            inner = above if self._is_everything(some) else f"{above}{_ARCHIVE.sub('', name)}/"
            if pupil := self._pupil_in(name):
                theirs = {self._known_as(pupil)}
                is_own = {file: self._pupils_below([file], depth + 1) <= theirs for file in some}
                yield from self._inside([f for f in some if not is_own[f]], depth + 1, inner)
                if own := [file for file in some if is_own[file]]:
                    yield _of_folder(pupil, own, depth, is_pupil=True)
            elif self._is_class(some, depth + 1):
                yield from self._inside(some, depth + 1, inner)
            elif titles(some) or (_label(name) and len(folders) > 1 and not is_course):
                # Nothing tells a class of one from a pupil with one folder, so both are named.
                below = {file.folders[depth + 1 : depth + 2] for file in some}
                path = (name, *(below.pop() if are_deep and len(below) == 1 else ()))
                label = "/".join(filter(None, map(_label, path)))
                yield _of_folder(label and above + label, some, depth, is_pupil=False)

    def _is_class(self, files: Sequence[HandIn], depth: int) -> bool:
        return (
            bool(self._pupils_below(files, depth))
            or _shows_several(files)
            or (self._is_everything(files) and _has_two_of_a_kind(files, depth))
        )

    def _is_everything(self, files: Sequence[HandIn]) -> bool:
        return sum(not file.is_incidental for file in files) == self._marked_count

    def _loose(self, files: Sequence[HandIn], above: str) -> Iterator[Submission]:
        whole = defaultdict(list)
        for file in files:
            whole[file.title].append(file)
        stems = {title: _stem(some[0]) for title, some in whole.items()}
        dashed = {frozenset(stem.split(_DASH)) for stem in stems.values() if _DASH in stem}
        shared_title = frozenset.intersection(*dashed) if len(dashed) > 1 else frozenset()
        originals = Counter(some[0].original for some in whole.values())
        for title, some in whole.items():
            stem = stems[title]
            pieces = (_label(piece) for piece in stem.split(_DASH) if piece not in shared_title)
            name = _DASH.join(filter(None, pieces))
            if pupil := self._pupil_in(stem):
                sender = Sender(pupil, Naming.FOLDER)
            elif not name or originals[some[0].original] > 1:  # several people chose that name
                sender = Sender("", Naming.FILE, title)
            elif _DASH in some[0].path.stem:
                sender = Sender(tidy(above + name), Naming.FOLDER)
            else:
                sender = Sender(tidy(above + name), Naming.FILE, title)
            yield Submission(sender, some)

    def _pupils_below(self, files: Sequence[HandIn], depth: int) -> set[tuple[Hashable, ...]]:
        names = {name for file in files for name in (*file.folders[depth:], _stem(file))}
        return {self._known_as(pupil) for name in names if (pupil := self._pupil_in(name))}

    def _pupil_in(self, name: str) -> str:
        """The one pupil after whom a folder or a file is named, if there is one."""
        name = COPY_NUMBER.sub("", _ARCHIVE.sub("", name))
        pieces = name.split(_DASH)
        for texts in ([name], [_label(name)], [*pieces, *map(_label, pieces)]):
            if found := {self._known_as(text): text for text in texts if self._known_as(text)}:
                return tidy(*found.values()) if len(found) == 1 else ""
        return ""


def _shows_several(files: Sequence[HandIn]) -> bool:
    names = {words(file.typed_name) for file in files if file.typed_name}
    homes = {file.folders for file in files if file.progress.has_work}
    return len(names) > 1 or len(homes) > 1 or are_rivals(files)


def _has_two_of_a_kind(files: Sequence[HandIn], depth: int) -> bool:
    """Whether a folder has two subfolders, notebooks or progress files that people named."""
    names = defaultdict(set)
    for file in files:
        is_below = depth < len(file.folders)
        name = own_files.without_own_names(file.folders[depth] if is_below else _stem(file))
        if is_below and name and not file.is_incidental:
            names["folder"].add(name)
        if not (file.problem or file.is_incidental):
            names["progress" if file.progress.has_work else "notebook"].add(name)
    return any(len(each) > 1 for each in names.values())


def _of_folder(name: str, files: list[HandIn], depth: int, *, is_pupil: bool) -> Submission:
    """It has a note if the files may as well be those of several pupils."""
    work = [file for file in files if file.has_work]
    copies = {(file.original, file.path.name) for file in work if not ids_of([file])}
    is_unsure = len(copies) > len({original for original, _ in copies})
    if not is_pupil and work and not frozenset.intersection(*(ids_of([file]) for file in work)):
        is_unsure |= len({_label(_stem(file)) for file in work} - {""}) > 1
    notes = [Message("hand_in.joined_by_folder", files=titles(work))] if is_unsure else []
    key = "/".join(files[0].folders[: depth + 1])
    return Submission(Sender(tidy(name), Naming.FOLDER, key), files, notes)


def _stem(file: HandIn) -> str:
    """Its name, less what says nothing of who handed it in."""
    if file.place or own_files.why_set_aside(file.path):
        return ""
    first, _, rest = file.path.stem.partition(_DASH)
    is_typed = words(COPY_NUMBER.sub("", _label(first))) == words(file.typed_name)
    return rest if file.typed_name and own_files.is_download(first) and is_typed else file.path.stem


def _label(name: str) -> str:
    """The name of a folder or a file's stem, less the names that this package gave."""
    label = own_files.without_own_names(_ARCHIVE.sub("", name))
    return label if COPY_NUMBER.sub("", label) else ""
