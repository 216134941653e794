"""Who handed a file in, going by how a platform named it.

One path alone can mislead: `cs_101_2026_autumn` is named as Canvas names a submission. So each
reader sees all the paths, and says nothing unless they fit together as that platform's would.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from rd_widgets.teaching.marking.names import (
    is_class,
    is_full_name,
    is_version,
    name_in,
    tidy,
    words,
)


class Naming(Enum):
    """Where a submitter's name is from."""

    TEACHER = auto()
    PLATFORM = auto()
    USERNAME = auto()  # which need not be anything like the name that the pupil types
    ANONYMOUS = auto()
    FORM = auto()
    FILE_NAME = auto()


class Submitter(NamedTuple):
    """Files with one `key` are one submitter's. Without a key, two pupils may share the name."""

    name: str
    naming: Naming
    key: str = ""
    account: str = ""  # a username, an e-mail address or the platform's number


_Paths = Collection[PurePosixPath]
_Found = Iterator[tuple[PurePosixPath, Submitter]]  # a file, or a folder with all that is in it

_BRACKETS = re.compile(r"\[(?P<name>.+)\]$")
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
_MOODLE_ANONYMOUS = re.compile(r"participante?|partecipante|teilnehmer(.?in)?|deelnemer", re.I)
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[^\W_]{5})|(?P<name>[^\W\d_][\w-]*?)_(?:LATE_)?(?P<id>\d\d+))"
    r"_(?:(?P<file>\d{3,})_|(?:text|link)\.html$)"
)
_YEAR_OR_DATE = re.compile(r"20[1-4]\d(?:[01]\d[0-3]\d)?")
_BLACKBOARD = re.compile(
    r"(?P<head>[^_]+_.+)_(?P<attempt>[^_\d]+)_\d{4}(?:-\d\d){5}(?:_|(?P<receipt>\.txt$))"
)
_RECEIPT = re.compile(
    r"[^:：\n]{1,30}[:：] *(?P<name>.*?)(?: *[(（](?P<username>[^()\n]+)[)）])? *$"
)
_TEAMS = re.compile(r"(submitted|working) files", re.IGNORECASE)
_NBGRADER_EXCHANGE = re.compile(r"(?P<id>.+)\+[^+]+\+\d{4}-\d\d-\d\d \d\d")
_NBGRADER_OWN = {"source", "release", "autograded", "feedback", "solution"}
_NBGRADER_OWN |= {"gradebook.db", "nbgrader_config.py"}
_NBGRADER_TIMESTAMP = "timestamp.txt"


def submitters(
    paths: _Paths, receipts: Mapping[PurePosixPath, Submitter]
) -> dict[PurePosixPath, Submitter]:
    """The submitter of each path that has one. Paths begin with the name of what is marked."""
    entries = sorted({each for path in paths for each in _descent(path)})
    named = dict(_classroom(paths))
    for found in (_canvas(entries, paths), _blackboard(entries, receipts), _moodle(entries)):
        named |= dict(found)
    named |= dict(_teams(entries)) | dict(_nbgrader(entries))
    joined = {
        entry: Submitter(tidy(found["name"]), Naming.TEACHER, found[0])
        for entry, found in _matching(_BRACKETS, entries)
    }
    return {
        path: outermost
        for path in paths
        for labels in (named, joined)
        if (outermost := next(filter(None, map(labels.get, _descent(path))), None))
    }


def receipt(path: PurePosixPath, text: str) -> Submitter | None:
    """The pupil whom Blackboard names in the first line of its receipt, in any language."""
    named, line = _BLACKBOARD.match(path.name), _RECEIPT.match(text.partition("\n")[0][:200])
    if not (named and named["receipt"] and line):
        return None
    username = line["username"] or ""
    if not (named["head"].endswith(f"_{username}") or named["head"].endswith(f"_{line['name']}")):
        return None
    return Submitter(tidy(line["name"]), Naming.PLATFORM, account=username or line["name"])


def is_platform_file(path: PurePosixPath, plain_text: str) -> bool:
    """Whether a file is a time stamp, or a text box that was left empty."""
    if path.name == _NBGRADER_TIMESTAMP:
        return re.fullmatch(r"[\d\s:.+-]+\w*\s*", plain_text[:60]) is not None
    return (
        path.name.endswith("onlinetext.html")
        and not plain_text.replace("<!DOCTYPE html>", "").strip()
    )


def nbgrader_copies(paths: _Paths) -> set[PurePosixPath]:
    """What nbgrader keeps beside `submitted`: the teacher's notebooks, and its own results."""
    courses = {
        folder.parent for path in paths for folder in path.parents[2:] if folder.name == "submitted"
    }
    return {
        path
        for path in paths
        if any(each.parent in courses and each.name in _NBGRADER_OWN for each in _descent(path))
    }


def is_not_turned_in(path: PurePosixPath) -> bool:
    """Whether a file is in the folder where Teams keeps work that is still going on."""
    return "working files" in map(str.casefold, path.parts)


def _descent(path: PurePosixPath) -> list[PurePosixPath]:
    """The folders on the way to a file, below what is marked, and then the file."""
    return [*reversed(path.parents), path][2:]


def _matching(
    pattern: re.Pattern[str], entries: Iterable[PurePosixPath]
) -> list[tuple[PurePosixPath, re.Match[str]]]:
    return [(entry, found) for entry in entries if (found := pattern.match(entry.name))]


def _by_folder(entries: Iterable[PurePosixPath]) -> Iterable[list[PurePosixPath]]:
    folders = defaultdict(list)
    for entry in entries:
        folders[entry.parent].append(entry)
    return folders.values()


def _moodle(entries: _Paths) -> _Found:
    """`NAME_NUMBER_assignsubmission_`. The number is new for each assignment: no account."""
    found = _matching(_MOODLE, entries)
    is_blind = len({m["name"] for _, m in found}) == 1 and len({m["id"] for _, m in found}) > 2
    for entry, match in found:
        name, key = tidy(match["name"].replace("_", " ")), match[0]
        if match["id"] and (is_blind or _MOODLE_ANONYMOUS.fullmatch(name)):
            yield entry, Submitter(f"{name} {match['id']}", Naming.ANONYMOUS, key)
        else:
            yield entry, Submitter(name, Naming.PLATFORM, key)


def _canvas(entries: _Paths, files: _Paths) -> _Found:
    """`NAME_[LATE_]USER_FILE_`, with `text.html` for a text box and `anon_ID` for no name."""
    for siblings in _by_folder(entries):
        found = [
            (entry, match)
            for entry, match in _matching(_CANVAS, siblings)
            if match["anonymous"] or name_in(match["name"])
        ]
        dated = [m for _, m in found if any(map(_is_date, m.group("id", "file")))]
        users = {match.group("anonymous", "id") for _, match in found}
        if (
            len(dated) == len(found)
            or len({match.group("anonymous", "id", "name") for _, match in found}) > len(users)
            or (len(users) == 1 and len({match[0] for _, match in found}) < len(found))
            or (len(users) == 1 and not any(entry in files for entry, _ in found))
        ):
            continue
        for entry, match in found:
            if hidden := match["anonymous"]:
                yield entry, Submitter(f"anon_{hidden}", Naming.ANONYMOUS, f"anon_{hidden}")
            else:
                key = f"{match['name']}_{match['id']}"
                yield entry, Submitter(tidy(match["name"]), Naming.PLATFORM, key, match["id"])


def _is_date(number: str | None) -> bool:
    return _YEAR_OR_DATE.fullmatch(number or "") is not None


def _blackboard(entries: _Paths, receipts: Mapping[PurePosixPath, Submitter]) -> _Found:
    """`TITLE_USERNAME_attempt_TIME_`. `attempt` is translated, and the first two may have a `_`."""
    found = _matching(_BLACKBOARD, entries)
    heads: dict[str, set[str]] = defaultdict(set)
    for _, match in found:
        heads[match["attempt"]].add(match["head"])
    known = {m["head"]: receipts[entry] for entry, m in found if entry in receipts}
    titles = {head.removesuffix(pupil.account) for head, pupil in known.items()}
    by_username = {pupil.account: pupil for pupil in known.values()}
    for entry, match in found:
        head, alike = match["head"], heads[match["attempt"]]
        if head in known:
            username = known[head].account
        elif match["attempt"] == "attempt" or len(alike) > 1:
            title = max(filter(head.startswith, titles), key=len, default="")
            username = head.removeprefix(title) if title else _username(head, alike)
        else:
            continue
        pupil = by_username.get(username)
        if not (pupil and pupil.name):
            pupil = Submitter(tidy(username), Naming.USERNAME, account=username)
        yield entry, pupil._replace(key=username.casefold())


def _username(head: str, heads: Iterable[str]) -> str:
    """What follows the title. A part that all share is the title's if no username could have it."""
    parts = head.split("_")
    alike = [other.split("_")[:-1] for other in heads if other.startswith(f"{parts[0]}_")]
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*alike, strict=False))
    shared = [column[0] for column in columns]
    start = max(at for at, part in enumerate(shared) if not (at and re.fullmatch("[a-z]+", part)))
    return re.sub(r"^\d\d?_", "", "_".join(parts[start + 1 :]))


def _teams(entries: _Paths) -> _Found:
    """`Submitted files/NAME/ASSIGNMENT/Version 1`, and `Working files/NAME` beside it."""
    classes = {
        entry.parents[3]
        for entry in entries
        if len(entry.parts) > 3 and _TEAMS.fullmatch(entry.parts[-4]) and is_version(entry.name)
    }
    for entry in {each.parent for each in entries}:
        is_below = _TEAMS.fullmatch(entry.parent.name) and entry.parent.parent in classes
        if is_below and name_in(entry.name) and not is_class(entry.name):
            key = str(entry.parent.parent / entry.name)
            yield entry, Submitter(tidy(entry.name), Naming.PLATFORM, key)


def _nbgrader(entries: _Paths) -> _Found:
    """`submitted/ID/ASSIGNMENT/timestamp.txt`, or `ID+ASSIGNMENT+TIME` in the exchange."""
    found = [(entry, match["id"]) for entry, match in _matching(_NBGRADER_EXCHANGE, entries)]
    found += [
        (entry.parents[1], entry.parts[-3])
        for entry in entries
        if entry.match(f"submitted/*/*/{_NBGRADER_TIMESTAMP}")
    ]
    for entry, username in found:
        yield entry, Submitter(tidy(username), Naming.USERNAME, username.casefold(), username)


def _classroom(files: _Paths) -> _Found:
    """Google's `NAME - TITLE` or `TITLE - NAME`. The names are at the end that varies more."""
    for siblings in _by_folder(files):
        titles = {file: file.stem.split(" - ") for file in siblings if " - " in file.stem}
        ends = [
            {
                file: name
                for file, parts in titles.items()
                if "river-dragons-" not in parts[end] and (name := name_in(parts[end]))
            }
            for end in (0, -1)
        ]
        fewer, more = sorted(ends, key=_variety)
        if _variety(more) > _variety(fewer) and _variety(more)[1] > 1:
            for file, name in more.items():
                yield file, Submitter(name, Naming.FILE_NAME)


def _variety(names: Mapping[PurePosixPath, str]) -> tuple[int, int]:
    """How many full names there are, and how many names. One alone is common to all."""
    full = len({words(name) for name in names.values() if is_full_name(name)})
    return (full if full > 1 else 0), len(set(map(words, names.values())))
