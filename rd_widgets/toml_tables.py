"""TOML tables as people write them, with errors that name the key."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rd_widgets.errors import ProgramError, PuzzleError
from rd_widgets.files import unfenced
from rd_widgets.phrases import quoted, suggestion
from rd_widgets.rules.notation import whole_number

_SPELLINGS = {"color": "colour"}
# TOML wants quotes round a key such as Île, and nobody would guess that.
_UNQUOTED_NAME = re.compile(r"""^([ \t]*+)([^\s="'#\[\],.]++)(?=[ \t]*+=[ \t]*+\[)""", re.MULTILINE)
# Web pages and word processors put these where a space was typed.
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f\u3000]")
# tomllib takes quadratic time over a key with thousands of dots.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){64}""")


def parse_toml(text: str) -> dict[str, Any]:
    """The data in a TOML text. Only what is not TOML as it stands is put right first."""
    text = unfenced(text)
    with suppress(PuzzleError):
        return _parse(text)
    text = _UNQUOTED_NAME.sub(
        lambda key: key[0] if key[2].isascii() else f'{key[1]}"{key[2]}"',
        _ODD_SPACES.sub(" ", text),
    )
    return _parse(text)


def _parse(text: str) -> dict[str, Any]:
    if _ENDLESS_KEY.search(text):
        raise PuzzleError("A key has far too many dots in it.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(_syntax_message(text, str(error))) from None
    except (ValueError, RecursionError):
        raise PuzzleError("A number is far too long, or brackets are nested too deeply.") from None


def _syntax_message(text: str, complaint: str) -> str:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if re.search("[“”‘’]", line):
        advice = 'Use straight quotes ("), not curly ones.'
    elif complaint.startswith("Cannot"):
        advice = "This key or section is there twice."
    elif "Unclosed" in complaint or "end of document" in complaint:
        advice = "A bracket, comma or quote is missing here or just before."
    else:
        advice = 'Write key = value, with text in quotes ("like this") and lists in [brackets].'
    return f"line {number}: {quoted(line)} cannot be read. {advice}"


class TomlTable:
    """One table of a puzzle file. Keys may be in any letter case; unknown ones are refused."""

    def __init__(self, data: object, keys: Sequence[str], prefix: str = "") -> None:
        self._prefix = prefix
        self._values: dict[str, Any] = {}
        if not isinstance(data, Mapping):
            raise PuzzleError(f"{prefix.rstrip('.')}: This must be a section with keys in it.")
        for written, value in data.items():
            key = written.strip().casefold()
            key = _SPELLINGS.get(key, key)
            if key not in keys:
                where = f" in {prefix.rstrip('.')}" if prefix else ""
                raise PuzzleError(
                    f"There is no key {quoted(written)}{where}. {suggestion(key, keys)}"
                )
            if key in self._values:
                raise self.error(key, "This key is there twice.")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, key: str, cause: str) -> PuzzleError:
        """An error about one key."""
        return PuzzleError(f"{self._prefix}{key}: {cause}")

    @contextmanager
    def blame(self, key: str) -> Iterator[None]:
        """Report a misread name, card or number as a fault in this key."""
        try:
            yield
        except ProgramError as error:
            raise self.error(key, str(error)) from None

    def value(self, key: str, default: Any = None) -> Any:
        """A key's value. Without a default, the key must be there."""
        if key not in self._values and default is None:
            raise self.error(key, "This is missing, and every puzzle needs it.")
        return self._values.get(key, default)

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number within limits."""
        value = self.value(key, default)
        number = whole_number(value)
        if number is None or not low <= number <= high:
            shown = "" if isinstance(value, int) and number is None else f", not {quoted(value)}"
            raise self.error(key, f"This must be a whole number from {low} to {high}{shown}.")
        return number

    def text(self, key: str, default: str | None = None) -> str:
        """A piece of text."""
        return self._as_text(key, self.value(key, default))

    def items(self, key: str, default: Sequence[Any] = ()) -> list[Any]:
        """A list. A lone value is taken as a list of one."""
        value = self.value(key, default)
        return list(value) if isinstance(value, list | tuple) else [value]

    def texts(self, key: str, default: Sequence[str] = ()) -> list[str]:
        """A list of pieces of text."""
        return [self._as_text(key, item) for item in self.items(key, default)]

    def _as_text(self, key: str, value: object) -> str:
        if not isinstance(value, str):
            raise self.error(key, 'This must be text in quotes, "like this".')
        return "".join(
            letter
            for letter in unicodedata.normalize("NFC", value).strip()
            if letter in "\n\t" or unicodedata.category(letter) not in ("Cc", "Cs")
        ).strip()
