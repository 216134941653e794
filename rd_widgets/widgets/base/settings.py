"""The button in a panel's corner: language, text size and reading aloud."""

from functools import cache

import anywidget
import traitlets

from rd_widgets.common.static_files import static
from rd_widgets.common.templates import Macros
from rd_widgets.common.text.languages import language_changes, unfetched, wanted_language
from rd_widgets.widgets.base.browser import bundled_module

_MACROS = Macros(__name__)


class SettingsButton(anywidget.AnyWidget):
    """All of a kernel's panels show the same one. The browser keeps what is chosen."""

    _esm = bundled_module("access/settings.js")
    _css = static("access/settings.css")

    menu = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(menu=_menu(), _dom_classes=["rd-settings"])
        language_changes.add(self._change_language)

    def _change_language(self) -> None:
        self.menu = _menu()


def _menu() -> str:
    return str(_MACROS.menu(is_waiting=wanted_language() in unfetched))


@cache
def settings() -> SettingsButton:
    return SettingsButton()
