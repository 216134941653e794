"""Which language is shown. It changes only what is drawn: every `str` in the product is English."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum, auto
from functools import cache, wraps
from typing import TypeVar

from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text.catalogues import (
    LANGUAGE_CODE,
    MESSAGES_FOLDER,
    Language,
    languages_in,
)

T = TypeVar("T")

ENGLISH = Language("en", "English")  # not ours
VARIABLE = "RD_WIDGETS_LANGUAGE"


class Asker(IntEnum):
    """Who has asked for a language. A later one outranks an earlier one."""

    BROWSER = auto()
    VARIABLE = auto()
    LINK = auto()
    CLASS = auto()
    PUPIL = auto()


language_changes = Listeners()
unfetched: set[Language] = set()  # on the site. Each shows only once its words have come.

_asked: dict[Asker, Language] = {}
_before = ENGLISH  # what was shown when the last wish was made
_for_now: ContextVar[Language | None] = ContextVar("language", default=None)


@cache
def bundled_languages() -> tuple[Language, ...]:
    """Those in which the product's own words are."""
    return ENGLISH, *languages_in(MESSAGES_FOLDER)


def language_named(tags: Iterable[str], more: Iterable[Language] = ()) -> Language | None:
    """The first of some tags, such as `es-MX` or `ar_EG.UTF-8`, that there is a language for."""
    known = {each.code: each for each in (*more, *bundled_languages())}
    for tag in tags:
        if found := LANGUAGE_CODE.match(tag.strip().casefold().replace("_", "-")):
            for code in (found[0], found[0].partition("-")[0]):
                if code in known:
                    return known[code]
    return None


def wanted_language() -> Language:
    return _asked[max(_asked)] if _asked else ENGLISH


def current_language() -> Language:
    language = _for_now.get() or wanted_language()
    return _before if language in unfetched else language


def ask_for(asker: Asker, language: Language | None) -> None:
    """Note a wish for this whole Python, or withdraw it."""
    global _before
    _before, wanted = current_language(), wanted_language()
    _asked.pop(asker, None)
    if language:
        _asked[asker] = language
    if wanted_language() != wanted:
        language_changes.notify()


def for_each_language(draw: Callable[[], T]) -> Callable[[], T]:
    """`functools.cache`, for a function that draws words."""
    drawn = cache(lambda _: draw())
    return wraps(draw)(lambda: drawn(current_language()))


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Draw in one language meanwhile, whatever has been asked for. It holds for this thread."""
    token = _for_now.set(language)
    try:
        yield
    finally:
        _for_now.reset(token)


if _written := os.environ.get(VARIABLE):
    ask_for(Asker.VARIABLE, language_named([_written]))
