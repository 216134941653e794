"""TOML tables as people write them, with errors that name the key."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rd_widgets.common.errors import ProgramError, PuzzleError
from rd_widgets.common.files import unfenced
from rd_widgets.common.text import Message, Wording, quoted, suggestion
from rd_widgets.common.text.user_text import whole_number

KeyPath = tuple[str | int, ...]  # ("rivals", 1, "at") is `at` in the first [[rivals]]

_UNPRINTABLE = ("Cc", "Cs")  # not ours: Unicode's control characters and surrogates
_SPELLINGS = {"color": "colour"}
# TOML wants quotes round a key such as Île, and nobody would guess that.
_UNQUOTED_NAME = re.compile(r"""^([ \t]*+)([^\s="'#\[\],.]++)(?=[ \t]*+=[ \t]*+\[)""", re.MULTILINE)
# Web pages and word processors put these where a space was typed.
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f\u3000]")
# tomllib takes quadratic time over a key with thousands of dots.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){64}""")
# What is right in Python or in English, by the message that says how TOML wants it.
_SLIPS = {
    "toml.true_or_false": re.compile(r"""[^"']*\b(?:True|False|TRUE|FALSE)\b"""),
    "toml.round_brackets": re.compile(r"(?:\w+\s*=)?[\s\[]*\("),
    "toml.space_in_key": re.compile(r"\w+(?: +\w+)+\s*=\s*\["),
}


class TomlKeyError(PuzzleError):
    """The key at `path` is wrong, or one `part` of its value is. The `cause` does not name it."""

    def __init__(self, path: KeyPath, cause: Wording, part: Message | None = None) -> None:
        id = "toml.in_part_of_key" if part else "toml.in_key"
        super().__init__(Message(id, key=_dotted(path), part=part, cause=cause))
        self.path, self.cause, self.part = path, cause, part

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path, self.cause, self.part)


def _dotted(path: KeyPath) -> str:
    """`rivals[1].at`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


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
        raise PuzzleError(Message("toml.too_many_dots"))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(_syntax_message(text, str(error))) from None
    except (ValueError, RecursionError):
        raise PuzzleError(Message("toml.too_long_or_deep")) from None


def _syntax_message(text: str, complaint: str) -> Message:
    """tomllib gives the line and the kind of fault only in the words of its `complaint`."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", complaint)  # not ours
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if re.search("[“”‘’]", line):
        advice = Message("toml.curly_quotes")
    elif complaint.startswith("Cannot"):  # not ours
        advice = Message("toml.key_or_section_twice")
    elif "'\\'" in complaint:  # not ours
        advice = Message("toml.backslash")
    elif any(text.count(quote * 3) % 2 for quote in "\"'"):
        advice = Message("toml.long_text_unclosed")
    elif slip := next((id for id, signs in _SLIPS.items() if signs.match(line)), None):
        advice = Message(slip)
    elif "Unclosed" in complaint or "end of document" in complaint:  # not ours
        advice = Message("toml.unclosed")
    else:
        advice = Message("toml.how_to_write")
    return Message("toml.unreadable_line", number=number, line=quoted(line), advice=advice)


class TomlTable:
    """A table of a puzzle or a course. Keys may be in any letter case; unknown ones are refused."""

    def __init__(self, data: object, keys: Sequence[str], path: KeyPath = ()) -> None:
        self._path = path
        self._values: dict[str, Any] = {}
        if not isinstance(data, Mapping):
            raise TomlKeyError(path, Message("toml.not_a_section"))
        for written, value in data.items():
            key = written.strip().casefold()
            key = _SPELLINGS.get(key, key)
            if key not in keys:
                id = "toml.unknown_key_in_section" if path else "toml.unknown_key"
                advice = suggestion(key, keys)
                raise PuzzleError(
                    Message(id, key=quoted(written), section=_dotted(path), advice=advice)
                )
            if key in self._values:
                raise self.error(key, Message("toml.key_twice"))
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, key: str, cause: Wording) -> TomlKeyError:
        """An error about one key."""
        return TomlKeyError((*self._path, key), cause)

    @contextmanager
    def errors_about(self, key: str, part: Message | None = None) -> Iterator[None]:
        """Raise any `ProgramError` as an error about this key, or about a `part` of its value."""
        try:
            yield
        except ProgramError as error:
            raise TomlKeyError((*self._path, key), error.reason, part) from None

    def value(self, key: str, default: Any = None) -> Any:
        """A key's value. Without a default, the key must be there."""
        if key not in self._values and default is None:
            raise self.error(key, Message("toml.missing"))
        return self._values.get(key, default)

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number within limits."""
        value = self.value(key, default)
        number = whole_number(value)
        if number is None or not low <= number <= high:
            is_huge_or_boolean = isinstance(value, int) and number is None
            id = "toml.not_in_range_unquoted" if is_huge_or_boolean else "toml.not_in_range"
            raise self.error(key, Message(id, low=low, high=high, value=quoted(value)))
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
            raise self.error(key, Message("toml.not_text"))
        return "".join(
            letter
            for letter in unicodedata.normalize("NFC", value).strip()
            if letter in "\n\t" or unicodedata.category(letter) not in _UNPRINTABLE
        ).strip()
