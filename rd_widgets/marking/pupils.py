"""Whose is each file? When in doubt, two rows and a note: a wrong merge would hide a pupil."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, count
from pathlib import PurePosixPath

from rd_widgets.files import bundled_folder
from rd_widgets.marking.hand_ins import HandIn
from rd_widgets.progress.record import Progress
from rd_widgets.rules.names import fold
from rd_widgets.text import Message, quoted
from rd_widgets.text.user_text import alphabetical, one_line

_LABELS = [
    re.compile(r"\[(?P<name>(?P<id>.+))\]$"),  # a folder in which a teacher has joined files
    re.compile(r"(?P<name>.+)_(?P<id>[0-9]+)_assignsubmission_"),  # Moodle
    re.compile(r"(?P<name>[^\W\d_][^_]*)_(?:LATE_)?(?P<id>[0-9]{3,})_[0-9]{4,}_"),  # Canvas
    re.compile(r".+_(?P<name>(?P<id>[^_]+))_attempt_[0-9]{4}-"),  # Blackboard
]
_COURSE_FOLDER = re.compile(
    r"(lessons?|chapters|teacher|notebooks|river.dragons|week|version|attempt)[ _-]?[0-9]*",
    re.IGNORECASE,
)
# What is left of a file's name without these may be a pupil's name.
_FILLER = re.compile(
    r"\(\d+\)|(?<![^\W_])(river.dragons|progress|lesson.?\d*|copy.?\d*( of)?|untitled\d*|v\d+"
    r"|final|homework|answers?|solutions?|my|work|ipynb|json|txt)(?![^\W_])",
    re.IGNORECASE,
)
_COPY_NUMBER = re.compile(r" ?\(\d+\)")
_MOST_COPIES = 2  # of one notebook in one pupil's folder
_LONGEST_NAME = 60


@dataclass
class Pupil:
    """One row of the marks, and the files that make it."""

    name: str
    hand_ins: list[HandIn]
    notes: list[Message] = field(default_factory=list)


def find_pupils(hand_ins: Iterable[HandIn]) -> list[Pupil]:
    """Files go by a teacher's or a platform's label, else by their folder, else by name."""
    labelled: dict[tuple[str, str], list[HandIn]] = defaultdict(list)
    folders: dict[PurePosixPath, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        label = _label(hand_in.path)
        (labelled[label] if label else folders[_folder(hand_in.path)]).append(hand_in)
    pupils = [_labelled(name, files) for (name, _), files in labelled.items()]
    uses = Counter(part for folder in folders for part in set(folder.parts))
    loose = []
    for folder, files in folders.items():
        # In Sam/Homework/, the folder that tells pupils apart is the one that nobody else has.
        own = min(reversed(folder.parts), key=uses.__getitem__, default="")
        if own and _is_one_pupils(own, files):
            pupils.append(_in_folder(own, files))
        else:
            loose += files
    pupils += _by_name(loose)
    _tell_apart(pupils)
    return sorted(pupils, key=lambda pupil: alphabetical(pupil.name))


def _label(path: PurePosixPath) -> tuple[str, str] | None:
    matches = (pattern.match(part) for part in path.parts for pattern in _LABELS)
    return next(((found["name"], found["id"]) for found in matches if found), None)


def _folder(path: PurePosixPath) -> PurePosixPath:
    """A zip counts as a folder, and the course's own subfolders do not count."""
    parts = (re.sub(r"(?i)\.zip$", "", part) for part in path.parent.parts)
    return PurePosixPath(*(part for part in parts if not _COURSE_FOLDER.fullmatch(part)))


def _is_one_pupils(folder: str, files: Sequence[HandIn]) -> bool:
    """Whether a folder is a pupil's rather than a class's."""
    typed = {_words(name) for name in map(_typed_name, files) if name}
    if len(typed) == 1 and set(*typed) <= set(_words(folder)):
        return True
    if len(typed) > 1 or len(_names(files)) > _MOST_COPIES:
        return False
    copies = Counter(exercise for file in files for exercise in file.answers)
    copies.update(_COPY_NUMBER.sub("", file.path.name) for file in files)
    return max(copies.values()) <= _MOST_COPIES and not any(
        _clash(a, b) and (not a.answers or len(_names([a, b])) > 1)
        for a, b in combinations(files, 2)
    )


def _labelled(label: str, files: list[HandIn]) -> Pupil:
    strangers = (file for file in files if not _agree(_typed_name(file), label))
    notes = [
        Message("hand_in.other_name_inside", file=f.path.name, name=quoted(_typed_name(f)))
        for f in strangers
    ]
    return Pupil(_tidy(label), files, notes)


def _in_folder(label: str, files: list[HandIn]) -> Pupil:
    label, typed = _tidy(label), next(filter(None, map(_typed_name, files)), "")
    name = (typed or label) if _agree(typed, label) else f"{label} ({typed})"
    origins = {_origin(file) for file in files if file.progress != Progress()}
    overlap = any(a.answers.keys() & b.answers.keys() for a, b in combinations(files, 2))
    if len(origins) > 1 or overlap or len(_names(files)) > 1:
        note = Message("hand_in.joined_by_folder", files=_paths(files))
        return Pupil(name, files, [note])
    return Pupil(name, files)


def _by_name(files: Sequence[HandIn]) -> Iterator[Pupil]:
    """Loose files with one name make one row, unless two of them look like different people's."""
    named: dict[tuple[str, ...], list[HandIn]] = defaultdict(list)
    for file in sorted(files, key=lambda file: not _typed_name(file)):
        if words := _words(_name(file)):
            named[words].append(file)
        else:
            yield Pupil(_tidy(str(file.path)), [file], [Message("hand_in.no_name")])
    for same in named.values():
        origins: dict[object, list[HandIn]] = defaultdict(list)
        for file in same:
            origins[_origin(file)].append(file)
        groups = list(origins.values())
        if any(_clash(a, b) for a, b in combinations(same, 2)):
            yield from (Pupil(_name(group[0]), group) for group in groups)
        else:
            note = Message("hand_in.joined_by_name", files=_paths(same))
            yield Pupil(_name(same[0]), same, [note] if len(groups) > 1 else [])


def _origin(file: HandIn) -> object:
    """The moment when a name was typed is in every later copy of that pupil's progress."""
    return file.progress.named_at or file.path


def _clash(a: HandIn, b: HandIn) -> bool:
    """Whether two files of one kind, but not of one origin, did the same task differently."""
    ours, theirs = a.progress, b.progress
    return _origin(a) != _origin(b) and (
        any(a.answers[key] != b.answers[key] for key in a.answers.keys() & b.answers.keys())
        or any(theirs.puzzles.get(key, work) != work for key, work in ours.puzzles.items())
        or any(theirs.exercises.get(key, work) != work for key, work in ours.exercises.items())
        or any(theirs.predictions.get(key, each) != each for key, each in ours.predictions.items())
    )


def _tell_apart(pupils: Sequence[Pupil]) -> None:
    counts = Counter(_words(pupil.name) for pupil in pupils)
    taken = {pupil.name for pupil in pupils}
    for pupil in [pupil for pupil in pupils if counts[_words(pupil.name)] > 1]:
        name = pupil.name
        pupil.name = next(new for n in count(1) if (new := f"{name} #{n}") not in taken)
        taken.add(pupil.name)
        pupil.notes.append(Message("hand_in.same_name", files=_paths(pupil.hand_ins), name=name))


def _typed_name(file: HandIn) -> str:
    return _tidy(file.progress.name)


def _name(file: HandIn) -> str:
    """The name typed into a progress file, or else whatever a pupil added to the file's name."""
    rest = _FILLER.sub(" ", _course_notebooks().sub(" ", file.path.stem))
    return _typed_name(file) or _tidy(re.sub(r"[_.]|(?<!\w)-|-(?!\w)", " ", rest))


def _names(files: Iterable[HandIn]) -> set[tuple[str, ...]]:
    return {_words(_name(file)) for file in files if not file.problem} - {()}


def _agree(one: str, other: str) -> bool:
    """Whether one name is part of the other, as `Sam L` is of `leesam`."""
    pairs = ((_words(one), _words(other)), (_words(other), _words(one)))
    return any(all(word in "".join(whole) for word in part) for part, whole in pairs)


@cache
def _course_notebooks() -> re.Pattern[str]:
    stems = {path.stem for path in bundled_folder("notebooks").rglob("*.ipynb")}
    longest_first = map(re.escape, sorted(stems, key=len, reverse=True))
    return re.compile(rf"(?<![^\W_])({'|'.join(longest_first)})(?![^\W_])", re.IGNORECASE)


def _tidy(name: str) -> str:
    return one_line(name)[:_LONGEST_NAME]


def _words(name: str) -> tuple[str, ...]:
    """What two spellings of a name share, such as `Lee, Sam` and `sam-lee`."""
    return tuple(sorted(filter(None, re.split(r"[\s_.,-]+", fold(name)))))


def _paths(files: Iterable[HandIn]) -> list[str]:
    return [str(file.path) for file in files]
