"""Widgets keep English in Python, and are translated on their way to the browser."""

from functools import cache
from typing import Any, TypeVar

import ipywidgets as widgets

from rd_widgets.common.text.languages import ENGLISH, current_language
from rd_widgets.common.text.translating import has_words, translated_data

_Kind = TypeVar("_Kind", bound=type)


class TranslatedWidget(widgets.Widget):  # type: ignore[misc]
    """Goes before a widget's own base. Its labels and messages then follow the language."""

    def get_state(self, *arguments: Any, **options: Any) -> Any:
        return _outgoing(super().get_state(*arguments, **options))

    def send_words(self) -> None:
        """Send again each trait that has words. Any other may have newer typing in the browser."""
        if worded := [name for name, value in super().get_state().items() if has_words(value)]:
            self.send_state(worded)

    def send(self, content: Any, buffers: Any = None) -> None:
        super().send(_outgoing(content), buffers)


@cache
def translating(kind: _Kind) -> _Kind:
    """One of ipywidgets' classes, as a `TranslatedWidget`."""
    made: Any = type(kind.__name__, (TranslatedWidget, kind), {})
    return made  # type: ignore[no-any-return]


def _outgoing(data: Any) -> Any:
    return data if current_language() == ENGLISH else translated_data(data)
