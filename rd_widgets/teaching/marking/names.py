"""Pupils' names: comparing two spellings, and finding one in the name of a file or a folder."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from rd_widgets.common.files import bundled_folder
from rd_widgets.common.text.user_text import nearest, one_line
from rd_widgets.rules.names import fold

LONGEST_NAME = 60

_BETWEEN_WORDS = re.compile(r"[\s_.,-]+")
_COPY_NUMBER = re.compile(r" ?\(\d+\)")
_DATE = r"\d{4}-\d\d-\d\d(?:[ _T-]\d\d(?:[.:_-]?\d\d){1,2})?|\d{8}T\d{6}Z(?:-\d+)*"
_VERSION = (
    r"(?:versi(?:on|ón|one|e)|versão|attempt|try|draft|v)[ _-]?\d+|drafts?|old|older|new|newer"
    r"|backup|final|fixed|latest|first|second|third|again|(?:submitted|working).files"
)
# What anybody may call their work. A name is whatever is left without these.
_FILLER = (
    r"(?:lessons?|chapters?|week|unit|homework|hw|ps|assignments?|tasks?|exercises?|untitled)"
    r"(?:[ _-]?\d{1,2}(?!\d))?|river.?dragons|rd.widgets|copy.?\d*(?: of)?|student.work|hand.?ins?"
    r"|progress|answers?|solutions?|my|work|codes?|python|stuff|files?|folder|notebooks?|teacher"
    r"|downloads?|documents|desktop|archive|submitted|submissions|late|version|attempt|try"
    r"|ipynb|json|txt|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
_CLASS = re.compile(
    r"^\d{1,2} ?[a-z]$|(?<![^\W_])(?:class|classroom|year|grade|period|term|semester|responses"
    r"|gradebook|onedrive)(?![^\W\d_])",
    re.IGNORECASE,
)


def tidy(name: str) -> str:
    return one_line(name)[:LONGEST_NAME]


def without_copy_number(name: str) -> str:
    return _COPY_NUMBER.sub("", name)


@cache
def words(name: str) -> tuple[str, ...]:
    """What two spellings of a name share, such as `One, Pupil` and `pupil-one`."""
    return tuple(sorted(in_reading_order(name)))


def in_reading_order(name: str) -> tuple[str, ...]:
    """The words of a name, with those of `One, Pupil` put as in `Pupil One`."""
    family, _, given = name.partition(",")
    return tuple(filter(None, _BETWEEN_WORDS.split(fold(f"{given} {family}"))))


def run_together(name: str) -> set[str]:
    """A name as a platform may spell it: with no spaces or accents, and from any word on."""
    pieces = _pieces(name)
    return {"".join((*pieces[at:], *pieces[:at])) for at in range(len(pieces))}


def is_full_name(name: str) -> bool:
    """Whether it has a first name and a surname. One word may as well be a title."""
    return len(words(name)) > 1


def agree(one: str, other: str) -> bool:
    """Whether one name may be short for the other, as `Pupil O` is for `onepupil`."""
    ours, theirs = _pieces(one), _pieces(other)
    return bool(ours and theirs) and (_is_within(ours, theirs) or _is_within(theirs, ours))


def are_alike(one: str, other: str) -> bool:
    """Whether two names `agree`, or may be one name with a slip of typing. Numbers must match."""
    ours, theirs = (" ".join(sorted(_pieces(name))) for name in (one, other))
    has_same_numbers = re.findall(r"\d+", ours) == re.findall(r"\d+", theirs)
    is_slip = has_same_numbers and nearest(ours, [theirs], only_close=True)
    return bool(is_slip) or agree(one, other)


def different_names(names: Iterable[str]) -> list[str]:
    """The longest spelling of each name."""
    found: list[str] = []
    for name in sorted(dict.fromkeys(filter(None, names)), key=len, reverse=True):
        if not any(name == other or agree(name, other) for other in found):
            found.append(name)
    return found


@cache
def name_in(title: str) -> str:
    """Whatever a pupil added to the name of a file, which may be their own name."""
    title = without_copy_number(title)
    rest = _filler().sub(" ", title)
    name = tidy(re.sub(r"[_.()]|(?<!\w)-|-(?!\w)", " ", rest))
    is_a_count = rest != title and re.fullmatch(r"\d\d?( \d\d?)*", name)
    return "" if is_a_count else name


def is_version(folder: str) -> bool:
    """Whether a folder holds one version of some work, as `Version 2` and `old` do."""
    return re.fullmatch(_VERSION, folder, re.IGNORECASE) is not None


def is_class(folder: str) -> bool:
    """Whether a folder is named as classes are, such as `Year 9`, with no room for a full name."""
    rest, count = _CLASS.subn(" ", folder)
    return count > 0 and len(re.findall(r"[^\W\d_]{2,}", rest)) < 2


@cache
def _pieces(name: str) -> tuple[str, ...]:
    """Words and numbers without accents, which usernames lack."""
    letters = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", name.partition("@")[0]))
    return tuple(re.findall(r"\d+|[^\d\s_.,()/-]+", letters.casefold()))


def _is_within(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    unmatched = list(whole)
    for piece in sorted(part, key=len, reverse=True):
        for at, word in enumerate(unmatched):
            if word == piece or (word.startswith(piece) and not piece.isdigit()):
                unmatched[at] = word.removeprefix(piece)
                break
            # Platforms run a name's words together, in either order.
            if word.endswith(piece) and len(piece) > 2 and not piece.isdigit():
                unmatched[at] = word.removesuffix(piece)
                break
        else:
            return False
    return True


@cache
def _filler() -> re.Pattern[str]:
    stems = {path.stem for path in bundled_folder("notebooks").rglob("*.ipynb")}
    topics = {stem.lstrip("0123456789-") for stem in stems}
    titles = "|".join(
        re.escape(title).replace(r"\-", "[ _-]?")
        for title in sorted(stems | topics, key=lambda title: (-len(title), title))
    )
    return re.compile(rf"(?<![^\W_])(?:{titles}|{_DATE}|{_VERSION}|{_FILLER})(?![^\W_])", re.I)
