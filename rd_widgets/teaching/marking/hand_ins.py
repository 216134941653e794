"""A piece of work that was handed in, and who sent it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, reduce
from pathlib import PurePosixPath
from typing import NamedTuple

from rd_widgets.common.text import Message, Wording, say
from rd_widgets.learning.work.record import Progress
from rd_widgets.teaching.marking.names import tidy
from rd_widgets.teaching.marking.notebooks import Answers

COPY_NUMBER = re.compile(r" ?\(\d+\)")  # as a browser adds to a name that is taken
VERSION_FOLDER = r"(?i:versi(?:on|ón|one|e)|versão) \d+"  # as Teams names them


class Naming(Enum):
    """What says whose some files are."""

    TEACHER = auto()  # a folder `[NAME]`
    PLATFORM = auto()
    USERNAME = auto()  # which need not be anything like the name that the pupil types
    ANONYMOUS = auto()
    FORM = auto()
    FOLDER = auto()  # or a file that is named after a pupil
    FILE = auto()  # any other file


class Sender(NamedTuple):
    """Files with one sender count together."""

    name: str
    naming: Naming
    key: str = ""  # tells namesakes apart
    account: str = ""  # a username, an e-mail address or a platform's number
    prefix_sign: str = ""  # follows a group or a title that the platform may put before the name


@dataclass(frozen=True, eq=False)
class HandIn:
    """One piece of work: some progress, a notebook's answers, or why a file cannot be read."""

    path: PurePosixPath  # from the marked folder, and on through any zip
    progress: Progress = field(default_factory=Progress)  # of a notebook, only its owner
    answers: Answers = field(default_factory=dict)
    problem: Wording = ""
    notes: tuple[Message, ...] = ()
    place: Wording = ""  # in a file that has the work of several pupils
    sender: Sender | None = None  # by a form's row or a receipt
    is_incidental: bool = False  # it came along with the work, as a receipt or a checkpoint does

    @property
    def title(self) -> str:
        """Where it is, for the teacher to find it."""
        path = str(self.path)
        return say("hand_in.place_in_file", file=path, place=self.place) if self.place else path

    @property
    def has_work(self) -> bool:
        return bool(self.answers) or self.progress.has_work

    @property
    def typed_name(self) -> str:
        return tidy(self.progress.name)

    @cached_property
    def folders(self) -> tuple[str, ...]:
        """Those on the way to it, less Teams' versions."""
        return tuple(f for f in self.path.parts[:-1] if not re.fullmatch(VERSION_FOLDER, f))

    @property
    def original(self) -> object:
        """What it shares with the copies that a browser or Teams has made of it."""
        return self.folders, COPY_NUMBER.sub("", self.path.name), self.place


@dataclass(eq=False)
class Submission:
    """Files that count together."""

    sender: Sender
    files: list[HandIn]
    notes: list[Message] = field(default_factory=list)

    @cached_property
    def ids(self) -> frozenset[str]:
        return ids_of(self.files)

    @cached_property
    def typed_name(self) -> str:
        return typed_name(self.files)

    @property
    def is_loose(self) -> bool:
        """Whether it is one file that is named after nobody."""
        return self.sender.naming is Naming.FILE


def are_rivals(files: Iterable[HandIn], *, or_copies: bool = False) -> bool:
    """Whether two with no id in common are both progress, or both answer one exercise.

    `a.ipynb` and `a (1).ipynb` count only `or_copies`, or if each has an id.
    """
    first: dict[str, HandIn] = {}
    for file in files:
        for job in (*file.answers, *[""] * file.progress.has_work):
            other = first.setdefault(job, file)
            ours, theirs = ids_of([file]), ids_of([other])
            is_copy = not (or_copies or (ours and theirs)) and other.original == file.original
            if other is not file and not is_copy and not ours & theirs:
                return True
    return False


def titles(files: Iterable[HandIn]) -> list[str]:
    return list(dict.fromkeys(file.title for file in files if not file.is_incidental))


def ids_of(files: Iterable[HandIn]) -> frozenset[str]:
    """The ids of their progress, which stay the same when a name is typed again."""
    return frozenset(each for file in files for each in file.progress.ids if each)


def typed_name(files: Iterable[HandIn]) -> str:
    """The name that was typed last."""
    named = [file.progress for file in files if file.typed_name]
    return tidy(reduce(Progress.merge, named).name) if named else ""
