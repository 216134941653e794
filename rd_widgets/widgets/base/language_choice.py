"""What the page and the kernel tell each other about the language."""

from collections.abc import Iterable
from typing import Any

from rd_widgets.common.text.catalogues import Language
from rd_widgets.common.text.languages import (
    Asker,
    ask_for,
    bundled_languages,
    current_language,
    language_named,
)

_MOST_TAGS = 20

_of_courses: dict[str, Language] = {}


def offer_languages(languages: Iterable[Language]) -> None:
    """A course may be in a language in which the product's own words are not."""
    _of_courses.update((each.code, each) for each in languages)


def language_state() -> dict[str, Any]:
    """The `code` and `direction` in use, and the names of the `choices` by their codes."""
    code, _, direction = current_language()
    choices = {each.code: each.name for each in bundled_languages()}
    more = {each.code: each.name for each in _of_courses.values() if each.code not in choices}
    return {"code": code, "direction": direction, "choices": choices | more}


def take_wishes(message: dict[str, Any]) -> None:
    """`chosen` is the pupil's own choice, and `browser` has the tags that their browser prefers."""
    for asker, key in ((Asker.PUPIL, "chosen"), (Asker.BROWSER, "browser")):
        if isinstance(tags := message.get(key), list):
            ask_for(asker, language_named(map(str, tags[:_MOST_TAGS]), _of_courses.values()))
