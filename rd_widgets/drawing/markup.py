"""HTML in which text is always escaped, unless it was made here."""

from html import escape

from rd_widgets.drawing.theme import called


class Html(str):
    """Markup that is safe as it stands."""

    __slots__ = ()


def html(*parts: object) -> Html:
    """Parts joined together. Any that is not `Html` is escaped."""
    return Html("".join(part if isinstance(part, Html) else _escaped(str(part)) for part in parts))


def tag(name: str, *parts: object, css: str = "", title: str = "") -> Html:
    """An element round some parts."""
    attributes = "".join(
        f' {key}="{_escaped(value)}"' for key, value in (("class", css), ("title", title)) if value
    )
    return Html(f"<{name}{attributes}>{html(*parts)}</{name}>")


def chip(colour: str) -> Html:
    """A colour's name and symbol on its paint."""
    return tag("span", called(colour), css=f"rd-chip rd-{colour}")


def _escaped(text: str) -> str:
    return escape(text.encode(errors="replace").decode())
