"""A message as JSON that travels beside its English, so that it can be translated on arrival.

The English stays what counts. The JSON may come from a pupil's code, and is believed only if it
gives the very same English.
"""

import json
import math
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rd_widgets.common.text.messages import CATALOGUE, Message, Said, template
from rd_widgets.common.text.translating import Authored

_LONGEST = 3000  # letters
_DEEPEST = 12  # messages and lists, one inside the other


def packed_wording(wording: object) -> str:
    """It is empty for a plain `str`, and for a message that is too big."""
    if not isinstance(wording, Message | Said):
        return ""
    text = json.dumps(_plain(wording), separators=(",", ":"))
    return text if len(text) <= _LONGEST else ""


def with_wording(english: str, packed: str, folder: Path | None = None) -> str:
    """`english`, as a `Said` if `packed` is its message. `folder` may translate its other texts."""
    said = _said(packed, folder) if 0 < len(packed) <= _LONGEST else None
    if said is not None and said == english:
        return said
    return Authored(english, folder) if folder else english


@lru_cache(maxsize=1024)  # a class fails in the same few ways
def _said(packed: str, folder: Path | None) -> str | None:
    with suppress(Exception):  # a template lets out whatever a wrong argument raises
        if isinstance(message := _read(json.loads(packed), folder, _DEEPEST), Message):
            return str(message)
    return None


def _plain(part: object) -> object:
    part = part.message if isinstance(part, Said) else part
    if isinstance(part, Message):
        return {part.id: {name: _plain(part.arguments[name]) for name in _shown(part.id)}}
    if isinstance(part, tuple):
        return [*map(_plain, part)]
    return part if part is None or isinstance(part, int | float) else str(part)


def _read(plain: Any, folder: Path | None, depth: int) -> object:
    if not depth or (isinstance(plain, float) and not math.isfinite(plain)):
        raise ValueError
    if isinstance(plain, list):
        return tuple(_read(each, folder, depth - 1) for each in plain)
    if not isinstance(plain, dict):
        return Authored(plain, folder) if folder and isinstance(plain, str) else plain
    ((id, arguments),) = plain.items()
    if id.partition(".")[0] not in _topics():  # a topic is the name of a file
        raise ValueError
    return Message(id, **{name: _read(arguments[name], folder, depth - 1) for name in _shown(id)})


def _shown(id: str) -> list[str]:
    """An argument that its template leaves out may be a secret."""
    return [name for _, name, _, _ in template(id) if name]


@cache
def _topics() -> frozenset[str]:
    return frozenset(path.stem for path in CATALOGUE.glob("*.toml"))
