"""Names of supports and spans: which are valid, how they sort and how they are spelt."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache


def fold(name: str) -> str:
    """A name with letter case and the spelling of accents evened out."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def is_name(text: str) -> bool:
    """A letter, then letters or digits. Marks count as letters, as many scripts need them."""
    return text[:1].isalpha() and all(
        letter.isalpha() or letter.isdecimal() or unicodedata.category(letter).startswith("M")
        for letter in text
    )


def in_order(names: Iterable[str]) -> list[str]:
    """Names sorted by case-folded code point."""
    return sorted(names, key=str.casefold)


def span_name(a: str, b: str) -> str:
    """The one spelling of the span between two supports."""
    return f"{a}-{b}" if a.casefold() < b.casefold() else f"{b}-{a}"


def is_span(name: str) -> bool:
    """Whether a name is a span's rather than a support's."""
    return "-" in name


@lru_cache(maxsize=4096)
def ends(span: str) -> tuple[str, str]:
    """The two supports of a span."""
    a, _, b = span.partition("-")
    return a, b


def supports_of(place: str) -> tuple[str, ...]:
    """A span's ends, or else the support itself."""
    return ends(place) if is_span(place) else (place,)


def unread_span(supports: Iterable[str]) -> str:
    """A span to write after a plank that fits nowhere, only to make room for the next choice."""
    return span_name(*list(supports)[-2:])
