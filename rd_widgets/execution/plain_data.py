"""A pupil's value as plain data, which has no methods of its own and fits in JSON.

Answers are compared only in this form. So a `Counter` is a dictionary, and a number cannot decide
for itself what it equals.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.execution.values import brief
from rd_widgets.puzzles.states import ListedCard
from rd_widgets.rules.cards import Card

_MOST_PARTS = 250_000
_DEEPEST = 100
_LONGEST_TEXT = 10_000  # of an opaque value
_BIGGEST_JSON_NUMBER = 2**53
_SEQUENCES: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


class TooBigError(RiverError):
    def __init__(self) -> None:
        super().__init__(Message("python.value_too_big"))


class Opaque:
    """Stands for a value of any other kind. Two are equal if they are written alike."""

    def __init__(self, kind: str, text: str, name: str, is_iterable: bool) -> None:
        self.kind, self.text, self.__name__, self.is_iterable = kind, text, name, is_iterable

    def __eq__(self, other: object) -> bool:
        is_comparable = isinstance(other, Opaque) and bool(self.kind)
        return is_comparable and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text


def as_data(value: object) -> Any:
    """Raises `TooBigError`."""
    return unpacked(packed(value))


def packed(value: object, card_numbers: Mapping[int, int] | None = None) -> Any:
    """As JSON. A card whose id is among `card_numbers` becomes that number."""
    return _Packer(card_numbers or {}).pack(value, 0)


def unpacked(data: object, cards: tuple[Card, ...] = ()) -> Any:
    """From any JSON at all. Raises `ValueError` if `packed` could not have made it."""
    try:
        return _Unpacker(cards).unpack(data, 0)
    except (TypeError, IndexError) as error:
        raise ValueError from error


class _Budget:
    parts = 0

    def spend(self, depth: int, parts: int = 1) -> None:
        self.parts += parts
        if self.parts > _MOST_PARTS or depth > _DEEPEST:
            raise TooBigError

    def spend_on_keys(self, count: int) -> None:
        """Keys can be chosen to collide, and then take the square of their number to store."""
        self.spend(0, count**2 // 2000)


class _Packer(_Budget):
    def __init__(self, card_numbers: Mapping[int, int]) -> None:
        self._card_numbers = card_numbers

    def pack(self, value: Any, depth: int) -> Any:
        self.spend(depth)
        kind = type(value)
        if value is None or kind is bool:
            return value
        if issubclass(kind, str):
            return str.__str__(value)
        if issubclass(kind, int | float | Real | Decimal):
            return _number(value)
        for tag, base in _SEQUENCES.items():
            if issubclass(kind, base):
                return [tag, *(self.pack(each, depth + 1) for each in base.__iter__(value))]
        if issubclass(kind, Mapping):
            pairs = dict.items(value) if issubclass(kind, dict) else value.items()
            return ["dict", *(self.pack(each, depth + 1) for pair in pairs for each in pair)]
        if kind is Card or kind is ListedCard:
            if id(value) in self._card_numbers:
                return ["made", self._card_numbers[id(value)]]
            return ["card", str(value.name), self.pack(tuple(value.choices), depth + 1)]
        if kind is bytes:
            return ["bytes", value.hex()]
        return ["blank"] if value is ... else _opaque(value)


def _number(value: Any) -> Any:
    if isinstance(value, Integral):
        whole = int.__int__(value) if isinstance(value, int) else int(value)
        return whole if abs(whole) < _BIGGEST_JSON_NUMBER else ["int", hex(whole)]
    try:
        return float.__float__(value) if isinstance(value, float) else float(value)
    except (ArithmeticError, ValueError):
        return _opaque(value)


def _opaque(value: Any) -> Any:
    kind = type(value)
    if kind is Opaque:
        return ["opaque", value.kind, value.text, value.__name__, value.is_iterable]
    if (kind.__module__, kind.__name__[:4]) == ("numpy", "bool"):
        return bool(value)
    try:
        text = repr(value)
    except Exception:
        text = brief(value)
    is_comparable = any("__eq__" in vars(each) for each in kind.__mro__[:-1])
    is_comparable &= len(text) <= _LONGEST_TEXT
    name = str(getattr(value, "__name__", "")) if callable(value) else ""
    label = kind.__qualname__ if is_comparable else ""
    return ["opaque", label, text[:_LONGEST_TEXT], name, isinstance(value, Iterable)]


class _Unpacker(_Budget):
    def __init__(self, cards: tuple[Card, ...]) -> None:
        self._cards = cards

    def unpack(self, data: object, depth: int) -> Any:
        self.spend(depth)
        if data is None or isinstance(data, str | int | float):
            return data
        match data:
            case [str(tag), *items] if tag in _SEQUENCES:
                self.spend_on_keys(len(items) if tag.endswith("set") else 0)
                return _SEQUENCES[tag](self.unpack(each, depth + 1) for each in items)
            case ["dict", *items]:
                self.spend_on_keys(len(items) // 2)
                parts = [self.unpack(each, depth + 1) for each in items]
                return dict(zip(parts[::2], parts[1::2], strict=True))
            case ["card", str(name), choices]:
                return Card(name, tuple(self.unpack(choices, depth + 1)))
        return self._single(data)

    def _single(self, data: object) -> Any:
        match data:
            case ["made", int(number)]:
                return self._cards[number]
            case ["int", str(digits)]:
                return int(digits, 16)
            case ["bytes", str(digits)]:
                return bytes.fromhex(digits)
            case ["blank"]:
                return ...
            case ["opaque", str(kind), str(text), str(name), bool(is_iterable)]:
                return Opaque(kind, text, name, is_iterable)
        raise ValueError
