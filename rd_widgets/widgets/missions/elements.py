"""Pieces of HTML that `static/missions/screen.js` gives life to."""

import re

from markupsafe import Markup

from rd_widgets.common.markup import html, tag


def element(name: str, *parts: object, css: str = "", **attributes: object) -> Markup:
    """`tag`, with any attributes. An `_` in a name is a `-`, and None or False leaves one out."""
    written = "".join(
        f' {key.replace("_", "-")}="{html("true" if value is True else value)}"'
        for key, value in ({"class": css or None} | attributes).items()
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>{html(*parts)}</{name}>")


def button(
    action: str, *label: object, value: object = None, css: str = "", **attributes: object
) -> Markup:
    """A button whose click reaches the kernel, as its `action` and `value`."""
    return element("button", *label, css=css, data_action=action, data_value=value, **attributes)


def gap() -> Markup:
    """Pushes what follows to the end of its row."""
    return tag("span", css="rd-gap")


def with_code(text: object) -> Markup:
    """A line of text in which only backticks have a meaning: what is between two is code."""
    pieces = re.split(r"`([^`]+)`", str(text))
    return html(*(tag("code", piece) if at % 2 else piece for at, piece in enumerate(pieces)))
