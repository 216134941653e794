"""What users write: quoting it safely, sorting it, and guessing what a misspelt word meant."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from numbers import Integral

from rd_widgets.common.text.messages import Message

_LONGEST_QUOTE = 40


def shortened(value: object) -> str:
    """Any value as printable text, cut short if it is long."""
    try:
        text = str(value)
    except (ValueError, RecursionError):  # a number or a list too big for Python to write out
        text = "…"
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return printable(text)


def printable(text: str) -> str:
    """Text with a `?` for each control character, so that it cannot command a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def printable_lines(text: str) -> str:
    """`printable`, for text that may keep its line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def quoted(value: object) -> Message:
    """What somebody wrote, shortened and in quotes."""
    return Message("common.quoted", text=shortened(value))


def one_line(text: str) -> str:
    """Text with single spaces, and without line breaks or other control characters."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def hyphenated(name: object) -> str:
    """As bundled things are named: `First steps` and `first_steps` are both `first-steps`."""
    return "-".join(str(name).casefold().replace("_", " ").split())


def alphabetical(text: str) -> str:
    """A key that sorts as people do: `2` before `10`, and `é` among the `e`s."""
    letters = unicodedata.normalize("NFD", text).casefold()
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), letters)


def nearest(word: str, valid: Iterable[str], *, only_close: bool = False) -> str | None:
    """The valid word that a misspelt one was probably meant to be."""
    by_folded = {candidate.casefold(): candidate for candidate in valid}
    folded, least_likeness = word[:_LONGEST_QUOTE].casefold(), 0.8 if only_close else 0.6
    close = difflib.get_close_matches(folded, by_folded, n=1, cutoff=least_likeness)
    return by_folded[close[0]] if close else None


def did_you_mean(word: object, valid: Iterable[str]) -> Message | None:
    """A sentence that offers the nearest valid word, if any is near."""
    guess = nearest(shortened(word), valid)
    return Message("common.did_you_mean", word=guess) if guess else None


def suggestion(word: object, valid: Iterable[str]) -> Message:
    """A sentence that offers the nearest valid word, or else all of them."""
    words = list(valid)
    if not words:
        return Message("common.no_choices")
    return did_you_mean(word, words) or Message("common.use_one_of", words=words)


def whole_number(value: object) -> int | None:
    """The number meant by `2`, `2.0` or `"2"`, or None for anything else."""
    if isinstance(value, str):
        digits = re.fullmatch(r"\s*([+-]?[0-9]{1,9})(\.0*)?\s*", value)
        return int(digits[1]) if digits else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool) and abs(int(value)) < 10**18:
        return int(value)
    return None
