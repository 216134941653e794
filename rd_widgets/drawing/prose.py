"""A course's Markdown as HTML. Any HTML in it stays text, and no picture comes from the network."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from rd_widgets.drawing.markup import tag

_PICTURE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
}
_LARGEST_PICTURE = 2_000_000  # bytes


def prose(markdown: str, folder: Path | None = None) -> Markup:
    """Pictures are read from `folder`. One that is not there is shown by its description."""
    return Markup(_READER.render(markdown, {"folder": folder}))


def _picture_address(source: str, folder: Path | None) -> str | None:
    if folder is None:
        return None
    try:
        path = (folder / unquote(source)).resolve()
        kind = _PICTURE_TYPES.get(path.suffix.lower())
        if not kind or not path.is_relative_to(folder.resolve()) or not path.is_file():
            return None
        if path.stat().st_size > _LARGEST_PICTURE:
            return None
        return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
    except (OSError, ValueError):
        return None


def _picture(_: Any, tokens: Sequence[Token], at: int, __: Any, context: dict[str, Any]) -> str:
    token = tokens[at]
    if address := _picture_address(str(token.attrs["src"]), context["folder"]):
        return Markup('<img src="{}" alt="{}">').format(address, token.content)
    return tag("em", token.content)


def _link(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """It opens a new tab, so that the notebook stays. One to a file has nowhere to go."""
    address = str(tokens[at].attrs["href"])
    if not address.startswith(("https:", "http:")):
        return "<a>"
    return Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(address)


_READER = MarkdownIt("commonmark", {"html": False}).enable("table")
_READER.add_render_rule("image", _picture)
_READER.add_render_rule("link_open", _link)
