"""The little that only the browser can do: styles, focus, the clipboard and downloads."""

from pathlib import Path
from urllib.parse import quote

import anywidget

from rd_widgets.drawing.card_art import CARD_BOX, card_pictures
from rd_widgets.drawing.svg import shapes_svg
from rd_widgets.drawing.theme import COLOUR_STYLES


def static(*names: str) -> str:
    """The text of files in the `static` folder, one after the other."""
    folder = Path(__file__).parent / "static"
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
    return "\n".join([*pictures, *paints])


class BrowserBridge(anywidget.AnyWidget):
    """A hidden widget in every panel, which loads the styles and runs `static/bridge.js`."""

    _esm = static("download.js", "bridge.js")
    _css = static("panel.css", "cards.css", "board.css") + _art_styles()

    def focus_on(self, selector: str) -> None:
        """Move the focus, but only for somebody who is using the keyboard in this panel."""
        self.send({"focus": selector})

    def download(self, name: str, text: str) -> None:
        """Have the browser save a file."""
        self.send({"download": name, "text": text})
