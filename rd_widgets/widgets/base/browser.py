"""The little that only the browser can do: styles, focus, downloads, and noticing a dead kernel."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import anywidget
import traitlets

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import say
from rd_widgets.drawing.card_art import CARD_BOX, card_pictures
from rd_widgets.drawing.svg import shapes_svg
from rd_widgets.drawing.theme import COLOUR_STYLES, INK, WHAT_IF


def static(*names: str) -> str:
    """The text of files in the `static` folder, one after the other."""
    folder = Path(__file__).parents[1] / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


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


class SavedCopyReader(anywidget.AnyWidget):
    """A widget whose script uses `static/saved_copy.js`, with what that needs to know."""

    key_prefix = traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        # A school's hub has one address for all its users. Binder makes up a new user each time.
        user = "" if "BINDER_REPO_URL" in os.environ else os.environ.get("JUPYTERHUB_USER", "")
        ids = "ended", "restarted", "unreachable", "busy", "silent", "nothing_saved", "ask_name"
        words = {
            id: say(f"connection.{id}", name="NAME") for id in (*ids, "whose", "download_file")
        }
        super().__init__(
            key_prefix=f"rd-widgets/{user}/", words=words | {"download": say("my_work.download")}
        )


class PageStyles(anywidget.AnyWidget):
    """What all panels share. It is large, so a kernel sends it only once."""

    _esm = static("redraw_outputs.js")
    _css = static("panel.css", "cards.css", "board.css") + _art_styles()


@cache
def page_styles() -> PageStyles:
    return PageStyles(_dom_classes=["rd-hidden"])


class BrowserBridge(SavedCopyReader):
    """In every panel. It is hidden until the kernel stops answering."""

    _esm = static("download.js", "saved_copy.js", "connection.js", "late_models.js", "bridge.js")

    def __init__(self) -> None:
        super().__init__()
        self._files: list[Callable[[], tuple[str, str]]] = []
        self.on_msg(self._answer_ping)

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

    def _answer_ping(self, _: object, message: dict[str, Any], __: object) -> None:
        files = []
        for file in self._files:
            with suppress(RiverError):  # it cannot be saved as it stands
                files.append(file())
        self.send({"pong": message.get("ping"), "files": files})
