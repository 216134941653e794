"""A message as an id with arguments, and filling in its template.

A template is a Python format string, with these formats besides Python's own:

    {count:card/cards}              1 card, 2 cards
    {names:and} {names:or}          A, B and C; a very long list is cut short
    {names:commas} {parts:spaces}   A, B, C
    {owner:colour}                  Red
    {label:lower}                   another message, in small letters
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

CATALOGUE = Path(__file__).parents[2] / "content" / "messages" / "en"

Template = tuple[tuple[str, str | None, str | None, str | None], ...]

_LONGEST_LIST = 12


class Message:
    """Something to say, as data. It has words only once it is shown, and none are read back."""

    __slots__ = ("arguments", "id")

    def __init__(self, id: str, /, **arguments: object) -> None:
        self.id = id
        self.arguments: Mapping[str, Any] = {
            name: _frozen(value) for name, value in arguments.items()
        }

    def pieces(self) -> Iterator[object]:
        """The template's words and the arguments in between, so that HTML can escape each."""
        for words, name, style, _ in template(self.id):
            yield words
            if name:
                yield from formatted(self.arguments[name], style or "")

    def __str__(self) -> str:
        said = Said("".join(map(str, self.pieces())).strip())
        said.message = self
        return said

    def __repr__(self) -> str:
        arguments = "".join(f", {name}={value!r}" for name, value in self.arguments.items())
        return f"Message({self.id!r}{arguments})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.id, self.arguments) == (
            other.id,
            other.arguments,
        )

    def __hash__(self) -> int:
        return hash((self.id, frozenset(self.arguments.items())))


class Said(str):
    """A message's English, which remembers the message so that it can be shown in any language."""

    __slots__ = ("message",)
    message: Message

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self[:],)


Wording = Message | str  # a plain `str` is content: an author's, a pupil's or Python's own words


def say(id: str, /, **arguments: object) -> str:
    """A message as text, for a label or a line that is shown at once."""
    return str(Message(id, **arguments))


def sentences(*parts: Wording | None) -> Message:
    """Whole sentences, one after the other. Those that are None or empty are left out."""
    return Message("common.sentences", sentences=filter(None, parts))


@cache
def template(id: str) -> Template:
    """A message's template, as `string.Formatter` parses it."""
    return tuple(Formatter().parse(english_template(id)))


def english_template(id: str) -> str:
    topic, _, key = id.partition(".")
    return _templates_of(topic)[key]


def keys_of_topic(topic: str) -> list[str]:
    """What follows the dot in the ids of one file of the catalogue."""
    return list(_templates_of(topic))


@cache
def _templates_of(topic: str) -> dict[str, str]:
    return tomllib.loads((CATALOGUE / f"{topic}.toml").read_text(encoding="utf-8"))


def _frozen(value: object) -> object:
    """Any collection or iterator becomes a tuple, so that a message can be compared and sent."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else value


def formatted(value: Any, style: str) -> Iterator[object]:
    """An argument, as the pieces that take its place in a template."""
    if not style:
        yield "" if value is None else value
    elif style in ("and", "or"):
        yield listed(value, style)
    elif style in ("commas", "spaces"):
        between = (Message("common.comma"), " ") if style == "commas" else (" ",)
        for index, item in enumerate(value):
            yield from (*between, item) if index else (item,)
    elif style == "colour":
        yield Message(f"colour.{value}")
    elif style == "lower":
        yield str(value).lower()
    elif "/" in style:
        singular, plural = style.split("/")
        yield f"{value:.15g} {singular if value == 1 else plural}"
    else:
        yield format(value, style)


def listed(values: Iterable[object], joiner: str = "and") -> object:
    """`A, B and C`."""
    items = tuple(values)
    if len(items) > _LONGEST_LIST + 1:
        items = (*items[:_LONGEST_LIST], Message("common.more", count=len(items) - _LONGEST_LIST))
    if len(items) < 2:
        return items[0] if items else ""
    if joiner == "and":
        return Message("common.and", first=items[:-1], last=items[-1])
    return Message("common.or", first=items[:-1], last=items[-1])
