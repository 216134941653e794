"""Closing a cell's widgets when the cell is run again.

ipywidgets keeps every widget until it is closed. Without this, each rerun would leave a whole board
in the kernel's memory, and perhaps an animation that nobody can see.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython


def running_cell_id() -> str | None:
    """The id of the cell that is running now, if the front end has given it."""
    metadata = getattr(get_ipython(), "parent_header", {}).get("metadata", {})
    return metadata.get("cellId") or None


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running now is run again."""
    if cell := running_cell_id():
        _closers(get_ipython()).setdefault(cell, []).append(close)


@cache
def _closers(shell: Any) -> dict[str, list[Callable[[], None]]]:
    by_cell: dict[str, list[Callable[[], None]]] = {}

    def before_cell(info: Any) -> None:
        for close in by_cell.pop(info.cell_id, []):
            close()

    shell.events.register("pre_run_cell", before_cell)
    return by_cell
