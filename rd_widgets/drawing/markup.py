"""Putting HTML together. Whatever is not `Markup` already is escaped."""

from markupsafe import Markup, escape

from rd_widgets.drawing.theme import colour_label
from rd_widgets.text import Message


def html(*parts: object) -> Markup:
    """Parts joined together. A message's arguments may be `Markup` too, and None adds nothing."""
    return Markup().join(_as_markup(part) for part in parts if part is not None)


def tag(name: str, *parts: object, css: str = "", title: object = "") -> Markup:
    """An element round some parts."""
    attributes = (
        Markup(' {}="{}"').format(key, html(value))
        for key, value in (("class", css), ("title", title))
        if value
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, html(*attributes), html(*parts))


def css_classes(*names: str, **switches: object) -> str:
    """A class attribute's value: `names`, and `rd-NAME` for each switch that is true."""
    return " ".join([*names, *(f"rd-{name}" for name, is_on in switches.items() if is_on)])


def chip(colour: str) -> Markup:
    """A colour's name and symbol on its paint."""
    return tag("span", colour_label(colour), css=f"rd-chip rd-{colour}")


def _as_markup(part: object) -> Markup:
    if isinstance(part, Markup):
        return part
    if isinstance(part, Message):
        return html(*part.pieces())
    return escape(str(part).encode(errors="replace").decode())  # a lone surrogate cannot be sent
