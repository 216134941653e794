"""Small pieces of English that messages are built from."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 40
_LONGEST_LIST = 12


def quoted(value: object) -> str:
    """What somebody wrote, in quotes, and cut short if it runs on."""
    try:
        text = str(value)
    except (ValueError, RecursionError):  # a number or a list too big for Python to write out
        text = "…"
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return '"' + "".join(letter if letter.isprintable() else "?" for letter in text) + '"'


def one_line(text: str) -> str:
    """Text with single spaces, and without line breaks or other control characters."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`A, B and C`."""
    words = [str(item) for item in items]
    if len(words) > _LONGEST_LIST + 1:
        words[_LONGEST_LIST:] = [f"{len(words) - _LONGEST_LIST} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(count: int, noun: str) -> str:
    """`1 round`, `2 rounds`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def alphabetical(text: str) -> str:
    """A key that sorts as people do: `2` before `10`, and `é` among the `e`s."""
    letters = unicodedata.normalize("NFD", text).casefold()
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), letters)


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that a misspelt one was probably meant to be."""
    by_folded = {candidate.casefold(): candidate for candidate in valid}
    close = difflib.get_close_matches(word[:_LONGEST_QUOTE].casefold(), by_folded, n=1)
    return by_folded[close[0]] if close else None


def suggestion(word: object, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid word, or else all of them."""
    words = list(valid)
    if guess := nearest(str(word), words):
        return f'Did you mean "{guess}"?'
    return f"Use {listed(words, 'or')}." if words else "There is none to choose from."
