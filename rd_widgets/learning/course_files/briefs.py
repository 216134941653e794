"""An author's Markdown as HTML that is safe to show."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import tag, with_english
from rd_widgets.common.text.translating import isolated, translated_markdown
from rd_widgets.learning.course_files.tables import path_inside

_PICTURE_TYPES = {".svg": "svg+xml", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif"}
_CODE_OR_TAG = re.compile(r"(`[^`]*`)|\\?<")
LARGEST_PICTURE = 1_000_000  # bytes


class TextBlock(NamedTuple):
    """A paragraph, a heading, a table, some code, or one item of a list."""

    kind: str  # as markdown-it names it
    source: str
    code_places: range  # of those of the text's `code_blocks` that are in it


def markdown_html(
    text: str, folder: Path | None = None, beside_code: Mapping[int, Markup] | None = None
) -> Markup:
    """Raw HTML stays text, and a link cannot run a script.

    Pictures come only from inside `folder`. Any other is shown by its description.
    `beside_code` has what to show with some of its `code_blocks`, by their places.
    """
    if (shown := translated_markdown(text)) == text:
        return _rendered(text, folder, beside_code or {})
    return with_english(
        lambda: _rendered(shown, folder, beside_code or {}),
        # The pictures and the buttons are there already.
        lambda: _rendered(text, None, {}),
    )


def _rendered(text: str, folder: Path | None, beside_code: Mapping[int, Markup]) -> Markup:
    text = text.replace("\u00a0", " ")  # from a web page; after `##` it would spoil the heading
    return Markup(_parser().render(text, {"folder": folder, "beside_code": beside_code}))


def tokens_of(text: str) -> list[Token]:
    """As it is read when it is shown."""
    return _parser().parse(text.replace("\u00a0", " "))


def code_blocks(text: str) -> list[tuple[str, str]]:
    """Of each fenced block: the words after its opening fence, and its code."""
    return [(token.info, token.content) for token in tokens_of(text) if token.type == "fence"]


def blocks_of(text: str) -> Iterator[TextBlock]:
    text = text.replace("\u00a0", " ")
    lines, fences = re.split(r"\r\n?|\n", text), 0
    for top in SyntaxTreeNode(tokens_of(text)).children:
        for node in top.children if top.type.endswith("_list") else [top]:
            first, fences = fences, fences + sum(each.type == "fence" for each in node.walk())
            source = "\n".join(lines[slice(*node.map or (0, 0))]).rstrip()
            yield TextBlock(node.type, source, range(first, fences))


def pictures_in(text: str) -> list[str]:
    """The paths of the pictures that some Markdown shows."""
    tokens = (token for block in _parser().parse(text) for token in block.children or ())
    paths = (unquote(str(token.attrs["src"])) for token in tokens if token.type == "image")
    return [path for path in paths if is_picture_file(path)]


def pictures_not_shown(text: str, folder: Path) -> list[str]:
    """Those that are missing, too big, or not in the folder."""
    return [path for path in pictures_in(text) if not _data_address(folder, path)]


def is_picture_file(path: str) -> bool:
    return path.lower().endswith(tuple(_PICTURE_TYPES))


def without_raw_html(text: str) -> str:
    """Markdown for a notebook's cell, where a `<` outside code could begin a tag."""
    blocks = (token for token in _parser().parse(text) if token.type in ("fence", "code_block"))
    in_code = {number for block in blocks if block.map for number in range(*block.map)}
    return "\n".join(
        line if number in in_code else _CODE_OR_TAG.sub(lambda found: found[1] or "&lt;", line)
        for number, line in enumerate(text.split("\n"))
    )


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.add_render_rule("image", _picture)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("fence", _code_block)
    parser.add_render_rule("text", _words)
    return parser


def _words(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return escapeHtml(isolated(tokens[at].content))


def _code_block(
    renderer: Any, tokens: Sequence[Token], at: int, options: Any, context: dict[str, Any]
) -> str:
    code: str = renderer.fence(tokens, at, options, context)
    beside = context["beside_code"].get(sum(token.type == "fence" for token in tokens[:at]))
    return f'<div class="rd-example">{code}{beside}</div>' if beside else code


def _picture(_: Any, tokens: Sequence[Token], at: int, __: Any, context: dict[str, Any]) -> str:
    """In an `img`, an SVG can run no script."""
    token, folder = tokens[at], context["folder"]
    if address := folder and _data_address(folder, unquote(str(token.attrs["src"]))):
        return str(Markup('<img src="{}" alt="{}">').format(address, token.content))
    return str(tag("em", token.content))


def _data_address(folder: Path, written: str) -> str | None:
    try:
        path = path_inside(folder, written)
        kind = _PICTURE_TYPES.get(path.suffix.lower())
        if not kind or not path.is_file() or path.stat().st_size > LARGEST_PICTURE:
            return None
        return f"data:image/{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
    except (RiverError, OSError, ValueError):
        return None


def _link(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """It opens a new tab, so that the notebook stays. One to a file has nowhere to go."""
    address = str(tokens[at].attrs["href"])
    if not address.startswith(("https:", "http:")):
        return "<a>"
    return str(Markup('<a href="{}" target="_blank" rel="noopener noreferrer">').format(address))
