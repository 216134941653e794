"""Putting a message, or an author's text, into the language that is shown."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from string import Formatter
from typing import Any, Self
from unicodedata import bidirectional

from rd_widgets.common.text.catalogues import MESSAGES_FOLDER, catalogue, plural_form
from rd_widgets.common.text.languages import ENGLISH, current_language
from rd_widgets.common.text.messages import (
    Message,
    Said,
    Template,
    english_template,
    formatted,
    template,
)

COUNT = "{n}"  # in the forms of a plural

_FENCE_OR_GAP = re.compile(r"(^(?:```|~~~)(?s:.*?)^(?:```|~~~)[ \t]*$|\n[ \t]*\n)", re.MULTILINE)
# Python, or a name on the board. In an Arabic sentence its signs would be mirrored or moved.
_LEFT_TO_RIGHT = re.compile(
    r"""\b(?:def|if|elif|else|for|while)\b[ -_a-~]*:
    | [-"'(\[{]* (?:[A-Za-z_\u00c0-\u024f]|[0-9]+(?="?\ ?[-+*/%<>=,]))
      (?:[ -_a-~\u00c0-\u024f]*[A-Za-z0-9_\u00c0-\u024f)\]}"'=])?
    | (?<!\S)(?P<signs>[-+*/%<>=!(){}\[\]]+)(?![^\s.,\u060c])""",
    re.VERBOSE,
)


class Authored(str):
    """An author's English, which remembers the folder that may have translations of it."""

    __slots__ = ("folder",)
    folder: Path

    def __new__(cls, text: str, folder: Path) -> Self:
        made = super().__new__(cls, text)
        made.folder = folder
        return made

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self[:],)


def paragraphs(text: str) -> list[str]:
    """What is translated of a text, piece by piece. Its blocks of code are not."""
    pieces = _FENCE_OR_GAP.split(text)[::2]
    return [piece.strip() for piece in pieces if any(map(str.isalpha, piece))]


def translated(wording: object) -> str:
    """As text in the language that is shown. What has no translation stays English."""
    if current_language() == ENGLISH:
        return str(wording)
    return "".join(map(str, translated_pieces(wording))).strip()


def translated_pieces(wording: object) -> Iterator[object]:
    """The same, with any `Markup` among a message's arguments still apart from the text."""
    for is_html, pieces in groupby(_pieces(wording), lambda piece: hasattr(piece, "__html__")):
        if is_html:
            yield from pieces
        else:
            text = "".join(map(str, pieces))[:]  # a plain `str`, even if it has only one piece
            yield isolated(text) if isinstance(wording, Message | Said | Authored) else text


def translated_markdown(text: str) -> str:
    """With nothing `isolated`, which is for the words between its signs."""
    return "".join(map(str, _pieces(text))) if current_language() != ENGLISH else text


def isolated(text: str) -> str:
    """In a language that runs right to left, each piece of code is marked to run the other way."""
    return _LEFT_TO_RIGHT.sub(_isolated, text) if current_language().direction == "rtl" else text


def typed_prose(text: str) -> str:
    """What somebody has typed, with its code `isolated` if its own letters run right to left."""
    is_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in text)
    return _LEFT_TO_RIGHT.sub(_isolated, text) if is_right_to_left else text


def translated_data(data: Any) -> Any:
    """Lists and dictionaries, with each of our own texts in them translated."""
    if isinstance(data, Said | Authored):
        return translated(data)
    if isinstance(data, dict):
        return {key: translated_data(value) for key, value in data.items()}
    return [*map(translated_data, data)] if isinstance(data, list | tuple) else data


def has_words(data: object) -> bool:
    """Whether `translated_data` has anything to do."""
    if isinstance(data, dict | list | tuple):
        return any(map(has_words, data.values() if isinstance(data, dict) else data))
    return isinstance(data, Said | Authored)


def _isolated(found: re.Match[str]) -> str:
    """A bracket or a quote whose partner lies outside is part of the sentence."""
    text, before, after = found[0], "", ""
    while not found["signs"] and text[0] in "([{\"'" and _is_unpaired(text, text[0]):
        before, text = before + text[0], text[1:]
    while not found["signs"] and text[-1] in ")]}\"'" and _is_unpaired(text, text[-1]):
        text, after = text[:-1], text[-1] + after
    # It runs as its first letter does, since a page may put a sentence in the place of `[cause]`.
    return f"{before}\u2068{text}\u2069{after}"


def _is_unpaired(text: str, sign: str) -> bool:
    if sign in "\"'":
        return text.count(sign) % 2 == 1
    partner = dict(zip("([{)]}", ")]}([{", strict=True))[sign]
    return text.count(sign) > text.count(partner)


def _pieces(part: object) -> Iterator[object]:
    if isinstance(part, Said):
        part = part.message
    if isinstance(part, Authored):
        yield _translated_text(part)
    elif not isinstance(part, Message):
        yield part
    elif (own := _translated_template(part.id, current_language().code)) is None:
        for piece in part.pieces():
            yield from _pieces(piece)
    else:
        for words, name, style, _ in own:
            yield words
            for piece in _argument(part.arguments[name], style or "") if name else ():
                yield from _pieces(piece)


def _argument(value: Any, style: str) -> Iterator[object]:
    if style == "lower":
        yield translated(value).lower()
    elif "/" in style and (forms := _plurals(style.partition("/")[0])):
        # A part of one, such as 1.5, takes the last form.
        form = plural_form(current_language().code)(int(value)) if value == int(value) else -1
        yield forms[min(form, len(forms) - 1)].replace(COUNT, f"{value:.15g}")
    else:
        yield from formatted(value, style)


def _plurals(singular: str) -> tuple[str, ...]:
    plurals = catalogue(MESSAGES_FOLDER, current_language().code).plurals
    return plurals.get(f"{COUNT} {singular}", ())


@lru_cache(maxsize=8192)
def _translated_template(id: str, code: str) -> Template | None:
    """None unless it takes only the arguments that the English does."""
    if not (text := catalogue(MESSAGES_FOLDER, code).texts.get((id, english_template(id)))):
        return None
    try:
        parsed = tuple(Formatter().parse(text))
    except ValueError:
        return None
    return parsed if fields_of(parsed) <= fields_of(template(id)) else None


def fields_of(parsed: Template) -> set[tuple[str, str]]:
    """Each argument of a template, with its format."""
    return {(name, style or "") for _, name, style, _ in parsed if name is not None}


def _translated_text(text: Authored) -> str:
    texts = catalogue(text.folder, current_language().code).texts
    pieces = _FENCE_OR_GAP.split(text)
    for at in range(0, len(pieces), 2):
        if found := texts.get((None, english := pieces[at].strip())):
            pieces[at] = pieces[at].replace(english, found)
    return "".join(pieces)
