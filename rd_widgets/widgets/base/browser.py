"""The little that only the browser can do: styles, focus, downloads, and noticing a dead kernel."""

import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import quote

import anywidget
import traitlets

from rd_widgets.common.errors import RiverError
from rd_widgets.common.static_files import static
from rd_widgets.common.text import say
from rd_widgets.drawing.card_art import CARD_BOX, card_pictures
from rd_widgets.drawing.svg import shapes_svg
from rd_widgets.drawing.theme import COLOUR_STYLES, INK, WHAT_IF
from rd_widgets.widgets.base.language_choice import language_state, take_wishes
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget


def bundled_module(name: str) -> str:
    """An ES module in `static`. anywidget takes one text, so its imports are put inside it."""

    def inside(found: re.Match[str]) -> str:
        module = bundled_module(f"{name.rpartition('/')[0]}/{found[1]}")
        return f'from "data:text/javascript;base64,{b64encode(module.encode()).decode()}"'

    return re.sub(r'(?<=} )from "\./([\w.]+)"(?=;)', inside, static(name))


def _art_styles() -> str:
    pictures = (
        f'.rd-panel .rd-card-{name} {{--rd-picture: url("data:image/svg+xml,'
        f'{quote(shapes_svg(shapes, CARD_BOX, 40), safe=" ,=/:")}");}}'
        for name, shapes in card_pictures().items()
    )
    paints = (
        f".rd-{colour} {{--rd-paint: {style.paint}; --rd-lettering: {style.lettering};}}"
        for colour, style in COLOUR_STYLES.items()
    )
    what_if = f".rd-panel .rd-what-if {{background: {WHAT_IF}; color: {INK};}}"
    return "\n".join([*pictures, *paints, what_if])


class PageStyles(anywidget.AnyWidget):
    """What all panels share. It is large, so a kernel sends it only once."""

    _esm = static("redraw_outputs.js")
    _css = static("panel.css", "cards.css", "board.css", "class.css") + _art_styles()


@cache
def page_styles() -> PageStyles:
    return PageStyles(_dom_classes=["rd-hidden"])


class BrowserBridge(TranslatedWidget, anywidget.AnyWidget):
    """In every panel. It is hidden until the kernel stops answering."""

    _esm = static("download.js", "connection.js", "late_models.js", "bridge.js")

    words = traitlets.Dict().tag(sync=True)
    language = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        ids = "ended", "restarted", "unreachable", "busy", "silent", "whose", "download_file"
        words = {id: say(f"connection.{id}", name="NAME") for id in ids}
        super().__init__(
            words=words | {"download": say("my_work.download")}, language=language_state()
        )
        self._files: list[Callable[[], tuple[str, str]]] = []
        self.reduces_motion = False  # whether the page has asked for that
        self.on_msg(self._receive)

    def offer_without_kernel(self, file: Callable[[], tuple[str, str]]) -> None:
        """After each use of the panel, give the browser this name and text in case it is needed."""
        self._files.append(file)

    def scroll_to(self, selector: str) -> None:
        """Bring a part of the panel into view, if it is not."""
        self.send({"scroll": selector})

    def focus_on(self, selector: str) -> None:
        """Move the focus, but only for somebody who is using the keyboard in this panel."""
        self.send({"focus": selector})

    def download(self, name: str, text: str) -> None:
        """Have the browser save a file."""
        self.send({"download": name, "text": text})

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        if isinstance(wishes := message.get("languages"), dict):
            self.reduces_motion = message.get("reduces_motion") is True
            take_wishes(wishes)
        else:
            self._answer_ping(message)

    def _answer_ping(self, message: dict[str, Any]) -> None:
        files = []
        for file in self._files:
            with suppress(RiverError):  # it cannot be saved as it stands
                files.append(file())
        self.send({"pong": message.get("ping"), "files": files})
