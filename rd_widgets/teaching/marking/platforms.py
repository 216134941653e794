"""Who handed a file in, going by how a platform named it.

Moodle        NAME_12_assignsubmission_…, or GROUP-NAME_12_…
Brightspace   397060-2557369 - NAME - DATE
Canvas        name_4101_90001_…, with or without LATE
Blackboard    TITLE_USERNAME_attempt_TIME_…, in any language
Teams         Submitted files/NAME/ASSIGNMENT/Version 1/
nbgrader      submitted/ID/ASSIGNMENT/
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from rd_widgets.teaching.marking.hand_ins import VERSION_FOLDER, HandIn, Naming, Sender, are_rivals
from rd_widgets.teaching.marking.names import tidy


class _Layout(NamedTuple):
    """Its pattern starts at a folder or a file, and gives a `name`, `account` and `key`."""

    pattern: str
    naming: Naming = Naming.PLATFORM
    prefix_sign: str = ""


_TIME_STAMP = "timestamp.txt"
_TEACHERS = _Layout(r"\[(?P<name>[^/]+)\](?:/|$)", Naming.TEACHER)
_MOODLE_BLIND = _Layout(
    r"(?P<name>(?i:participante?|partecipante|teilnehmer[^/_]{0,3}|deelnemer)_\d+)"
    r"_assignsubmission_",
    Naming.ANONYMOUS,
)
_MOODLE = _Layout(r"(?P<name>[^/]+?)(?:_(?P<key>\d+))?_assignsubmission_", prefix_sign="-")
_NO_YEARS = r"(?!20\d\d-20\d\d )"
_BRIGHTSPACE = _Layout(rf"{_NO_YEARS}(?P<key>\d+-\d\d\d+) - (?P<name>[^/]+?) ?- [^/]*?20\d\d")
_CANVAS_UPLOAD = r"_(?:(?!20[1-4]\d(?:\d{4})?_)[1-9]\d\d+_|(?:text|link)\.html$)"  # no date
_CANVAS_BLIND = _Layout(rf"(?:LATE_)?(?P<name>anon_[^\W_]{{5}}){_CANVAS_UPLOAD}", Naming.ANONYMOUS)
_CANVAS = _Layout(rf"(?P<name>[^\W\d_][\w-]*?)_(?:LATE_)?(?P<account>[1-9]\d+){_CANVAS_UPLOAD}")
# A title goes on over the parts that no username has. `attempt` is translated.
_BLACKBOARD = _Layout(
    r"[^/_]+(?:_\d\d?|_[^/_ ]* [^/_]*)*_(?P<account>[^/]+?)_[^/_\d]+_\d{4}(?:-\d\d){5}(?:_|\.txt$)",
    Naming.USERNAME,
    prefix_sign="_",
)
_TEAMS = _Layout(rf"(?i:submitted files)/(?P<name>[^/]+)/[^/]+/{VERSION_FOLDER}/")
_TEAMS_DRAFTS = _Layout(r"(?i:working files)/(?P<name>[^/]+)/[^/]+/")
_NBGRADER = _Layout(r"submitted/(?P<account>[^/]+)/(?=[^/]+/)", Naming.USERNAME)
_NBGRADER_EXCHANGE = _Layout(r"(?P<account>[^/]+)\+[^/+]+\+\d{4}-\d\d-\d\d \d\d", Naming.USERNAME)
_LAYOUTS = (
    *(_MOODLE_BLIND, _MOODLE, _BRIGHTSPACE, _BLACKBOARD, _CANVAS_BLIND, _CANVAS),
    *(_TEAMS, _TEAMS_DRAFTS, _NBGRADER, _NBGRADER_EXCHANGE),
)
_RECEIPT = re.compile(
    r"[^:：\n]{1,30}[:：] *(?P<name>.*?)(?: *[(（](?P<account>[^()\n]+)[)）])? *$"
)
_NBGRADER_OWN = {"source", "release", "autograded", "feedback", "solution"}
_NBGRADER_OWN |= {"gradebook.db", "nbgrader_config.py"}


def submissions(files: Sequence[HandIn], root: str) -> Iterator[tuple[Sender, list[HandIn]]]:
    """The files that a platform or the teacher has named. `root` is the marked folder's name."""
    found: dict[tuple[_Layout, str, Sender], list[HandIn]] = defaultdict(list)
    for file in files:
        path = f"/{root}/{file.path}"
        matches = {each: m for each in (_TEACHERS, *_LAYOUTS) if (m := _match(each, path))}
        if matches:
            layout = min(matches, key=lambda each: (each is not _TEACHERS, matches[each].start()))
            match = matches[layout]
            found[layout, path[: match.end()], _sender(layout, match)].append(file)
    receipts = {
        sender: file.sender
        for (layout, _, sender), sent in found.items()
        for file in sent
        if layout is _BLACKBOARD and file.sender and file.is_incidental
    }
    senders = Counter(layout for layout, _ in {(layout, sender) for layout, _, sender in found})
    for (layout, _, sender), sent in found.items():
        if _is_borne_out(layout, sent, senders):
            yield receipts.get(sender, sender), sent


def receipt(path: PurePosixPath, text: str) -> Sender | None:
    """The pupil whom Blackboard names in the first line of its receipt, in any language."""
    named = _match(_BLACKBOARD, f"//{path.name}")
    line = _RECEIPT.match(text.partition("\n")[0][:200])
    if not (named and named[0].endswith(".txt") and line and line["name"]):
        return None
    account = line["account"] or line["name"]
    if f"_{account}_" not in path.name:
        return None
    return Sender(tidy(line["name"]), Naming.PLATFORM, account=tidy(account))


def is_platform_file(path: PurePosixPath, plain_text: str) -> bool:
    """Whether a file is a time stamp, or a text box that was left empty."""
    if path.name == _TIME_STAMP:
        return re.fullmatch(r"[\d\s:.+-]+\w*\s*", plain_text[:60]) is not None
    return (
        path.name.endswith("onlinetext.html")
        and not plain_text.replace("<!DOCTYPE html>", "").strip()
    )


def left_by_platforms(paths: Collection[PurePosixPath]) -> set[PurePosixPath]:
    """Brightspace's list of its download, and what nbgrader keeps beside `submitted`."""
    courses = {up.parent for path in paths for up in path.parents[2:] if up.name == "submitted"}
    own = {course / name for course in courses for name in _NBGRADER_OWN}
    own |= {
        entry.parent / "index.html"
        for path in paths
        for entry in (path, *path.parents)
        if re.match(_BRIGHTSPACE.pattern, entry.name)
    }
    return {path for path in paths if own and not own.isdisjoint((path, *path.parents))}


def is_not_turned_in(path: PurePosixPath) -> bool:
    """Whether a file is in the folder where Teams keeps work that is still going on."""
    return "working files" in map(str.casefold, path.parts)


def _match(layout: _Layout, path: str) -> re.Match[str] | None:
    """The marked folder is no submission, though it may hold them as `submitted` does."""
    holds_them = layout in (_TEAMS, _TEAMS_DRAFTS, _NBGRADER)
    pattern = re.compile(f"/(?:{layout.pattern})")
    return pattern.search(path, 0 if holds_them else path.index("/", 1))


def _sender(layout: _Layout, match: re.Match[str]) -> Sender:
    name, account, key = (match.groupdict().get(each) or "" for each in ("name", "account", "key"))
    if layout in (_MOODLE, _MOODLE_BLIND):
        name = name.replace("_", " ")
    if not account and layout is not _TEACHERS:  # a name or a number holds in one download only
        key = f"{match.string[: match.start()]}/{key}"
    return Sender(tidy(name or account), layout.naming, key, tidy(account), layout.prefix_sign)


def _is_borne_out(layout: _Layout, files: Sequence[HandIn], senders: Counter[_Layout]) -> bool:
    """Some layouts are so plain that a class's folder may fit them by chance."""
    if layout is _NBGRADER:
        return any(file.path.name == _TIME_STAMP for file in files)
    if layout is _CANVAS:
        return senders[_CANVAS] > 1 or not are_rivals(files)
    return layout is not _TEAMS_DRAFTS or _TEAMS in senders
