"""Widgets where no notebook can show them: in a script, Python's own prompt or IPython's."""

import dis
import sys
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any, TypeVar, cast

from IPython.core.getipython import get_ipython

from rd_widgets.common.text import Wording
from rd_widgets.common.text.translating import translated
from rd_widgets.common.text.user_text import printable_lines

_Opener = TypeVar("_Opener", bound=Callable[..., object])


def has_kernel() -> bool:
    """Whether this Python runs behind Jupyter, which can show widgets."""
    return hasattr(get_ipython(), "kernel")


def terminal_text(words: Wording) -> str:
    """Words that can neither command the terminal nor fail in its encoding."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable_lines(translated(words)).encode(encoding, "replace").decode(encoding)


def shown_in_scripts(opener: _Opener) -> _Opener:
    """For a public function that returns a widget, which a script would drop without a word.

    A widget that is kept or passed on stays quiet, as in a notebook. A prompt prints it anyway.
    """

    @wraps(opener)
    def opened(*values: Any, **options: Any) -> object:
        panel = opener(*values, **options)
        if not has_kernel() and _drops_result(sys._getframe(1)):
            print(panel)
        return panel

    return cast(_Opener, opened)


def _drops_result(caller: FrameType) -> bool:
    """Whether the call that a frame is making is a statement by itself."""
    following = (op for op in dis.get_instructions(caller.f_code) if op.offset > caller.f_lasti)
    return next((op.opname for op in following), "") == "POP_TOP"
