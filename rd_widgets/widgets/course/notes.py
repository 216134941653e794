"""A plain sentence under Python's own error, when an exercise's cell fails before its check."""

from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from rd_widgets.errors import RiverError
from rd_widgets.execution.diagnosis import diagnose
from rd_widgets.text import Message, sentences


@cache
def explain_failed_cells() -> None:
    """From now on, in this kernel. Cells that check no exercise are left alone."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    is_unexplained = isinstance(error, Exception) and not isinstance(error, RiverError)
    if is_unexplained and "rd.check(" in result.info.raw_cell:
        print(sentences(Message("check.not_yet"), diagnose(error).reason))
