"""An author's Markdown as HTML that is safe to show."""

from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup


def markdown_html(text: str) -> Markup:
    """Raw HTML stays text, a link cannot run a script, and no picture is fetched from anywhere."""
    return Markup(_parser().render(text))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
