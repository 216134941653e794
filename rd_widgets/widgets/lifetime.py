"""Closing a cell's widgets when the cell is run again.

ipywidgets keeps every widget until it is closed. Without this, each rerun would leave a whole board
in the kernel's memory, and perhaps an animation that nobody can see.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running now is run again."""
    if shell := get_ipython():
        metadata = getattr(shell, "parent_header", {}).get("metadata", {})
        if cell := metadata.get("cellId"):
            _closers(shell).setdefault(cell, []).append(close)


@cache
def _closers(shell: Any) -> dict[str, list[Callable[[], None]]]:
    by_cell: dict[str, list[Callable[[], None]]] = {}

    def before_cell(info: Any) -> None:
        for close in by_cell.pop(info.cell_id, []):
            close()

    shell.events.register("pre_run_cell", before_cell)
    return by_cell
