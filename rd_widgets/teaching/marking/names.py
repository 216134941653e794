"""Comparing two spellings of a pupil's name."""

import re
import unicodedata
from functools import cache

from rd_widgets.common.text.user_text import one_line
from rd_widgets.rules.names import fold

LONGEST_NAME = 60

_BETWEEN_WORDS = re.compile(r"[\s_.,-]+")


def tidy(name: str) -> str:
    return one_line(name[: 20 * LONGEST_NAME])[:LONGEST_NAME]  # a file may give one of megabytes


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
    parts = pieces(name)
    return {"".join((*parts[at:], *parts[:at])) for at in range(len(parts))}


def agree(one: str, other: str) -> bool:
    """Whether one name may be short for the other, as `Pupil O` is for `onepupil`.

    It words notes and raises doubts, but never gives work to anybody.
    """
    ours, theirs = pieces(one), pieces(other)
    return bool(ours and theirs) and (_is_within(ours, theirs) or _is_within(theirs, ours))


@cache
def pieces(name: str) -> tuple[str, ...]:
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
