"""The browser's side of the mission widget, and the script that all such widgets share."""

import zlib
from functools import cache
from typing import Any

import anywidget
import traitlets

from rd_widgets.common.static_files import static
from rd_widgets.screens.frame import SCRIPTS, STYLES, frame
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget


class ScriptLibrary(anywidget.AnyWidget):
    """The editor and its styles. They are large, so a kernel sends them only once."""

    _esm = static(*SCRIPTS, "missions/library.js")
    _css = static(*STYLES, "contests.css")

    version = traitlets.Unicode(f"{zlib.crc32(_esm.encode()):x}").tag(sync=True)


@cache
def script_library() -> ScriptLibrary:
    return ScriptLibrary(_dom_classes=["rd-hidden"])


def _region() -> Any:
    return traitlets.Unicode().tag(sync=True)


class Screen(TranslatedWidget, anywidget.AnyWidget):
    """Regions of HTML round an editor and a board. See `static/missions/screen.js`."""

    _esm = static("missions/loader.js")

    library = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)
    header = _region()
    page = _region()  # if there is one, it takes the place of all the regions below
    task = _region()
    tools = _region()
    palette = _region()
    hint = _region()
    choices = _region()
    actions = _region()
    rivers = _region()
    verdict = _region()
    steer = _region()
    evidence = _region()
    thumbnails = traitlets.List[str]([]).tag(sync=True)
    draft = traitlets.Dict().tag(sync=True)
    film = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(library=script_library().version, frame=str(frame()))
