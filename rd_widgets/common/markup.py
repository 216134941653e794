"""Putting HTML together. Whatever is not `Markup` already is escaped, and translated."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from rd_widgets.common.files import encodable
from rd_widgets.common.text import Message
from rd_widgets.common.text.languages import ENGLISH, current_language, speaking
from rd_widgets.common.text.messages import Said
from rd_widgets.common.text.translating import Authored, translated, translated_pieces

_ENGLISH = Markup('<span class="rd-english" lang="en" dir="ltr" translate="no" hidden>{}</span>')


def html(*parts: object) -> Markup:
    """Parts joined together. A message's arguments may be `Markup` too, and None adds nothing."""
    return Markup(_joined(parts))


def tag(name: str, *parts: object, css: str = "", title: object = "") -> Markup:
    """An element round some parts. Its `name` is not escaped, so it must not come from a user."""
    attributes = "".join(
        f' {key}="{_escaped(value)}"' for key, value in (("class", css), ("title", title)) if value
    )
    return Markup(f"<{name}{attributes}>{_joined(parts)}</{name}>")


def with_code(text: object) -> Markup:
    """A line of text in which only backticks have a meaning: what is between two is code."""
    pieces = re.split(r"`([^`]+)`", translated(text))
    return html(*(tag("code", piece) if at % 2 else piece for at, piece in enumerate(pieces)))


def with_english(draw: Callable[[], Markup], english: Callable[[], Markup] | None = None) -> Markup:
    """What `draw` gives, and then the same in English, which a style sheet shows on request."""
    shown = draw()
    if current_language() == ENGLISH:
        return shown
    with speaking(ENGLISH):
        original = (english or draw)()
    return shown if original == shown else shown + _ENGLISH.format(original)


def css_classes(*names: str, **switches: object) -> str:
    """A class attribute's value: `names`, and `rd-NAME` for each switch that is true."""
    return " ".join([*names, *(f"rd-{name}" for name, is_on in switches.items() if is_on)])


# These two work on plain strings: `Markup.format` and `Markup.join` take much of a click's time.


def _joined(parts: Iterable[object]) -> str:
    return "".join([_escaped(part) for part in parts if part is not None])


def _escaped(part: object) -> str:
    if isinstance(part, Markup):
        return part
    if isinstance(part, Message | Said | Authored) and current_language() != ENGLISH:
        return _joined(translated_pieces(part))
    if isinstance(part, Message):
        return _joined(part.pieces())
    return escape(encodable(str(part)))
