"""A plain sentence under Python's own error, when an exercise's cell fails before its check."""

from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from rd_widgets.errors import RiverError
from rd_widgets.execution.code_errors import translate


@cache
def explain_failed_cells() -> None:
    """From now on, in this kernel. Cells that check no exercise are left alone."""
    if shell := get_ipython():  # type: ignore[no-untyped-call,unused-ignore]
        shell.events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    is_unexplained = isinstance(error, Exception) and not isinstance(error, RiverError)
    if is_unexplained and "rd.check(" in result.info.raw_cell:
        traceback = error.__traceback__
        while traceback and traceback.tb_next:
            traceback = traceback.tb_next
        print(f"Not yet. {translate(error, traceback and traceback.tb_frame)[1]}")
