"""The box for the words on a pupil's card."""

from collections.abc import Callable

import anywidget
import traitlets

from rd_widgets.common.static_files import static
from rd_widgets.common.text import say
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget


class SecretBox(TranslatedWidget, anywidget.AnyWidget):
    """The words come as a message, since a notebook can be saved with its widgets' values."""

    _esm = static("joining/secret_box.js")

    words = traitlets.Dict().tag(sync=True)

    def __init__(self, entered: Callable[[str], object]) -> None:
        super().__init__(words={"label": say("joining.secret"), "button": say("joining.sign_in")})
        self.on_msg(lambda _, message, __: entered(message["secret"]))
