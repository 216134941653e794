"""Reading a notebook's cells. nbformat would refuse some hand-ins that are quite readable."""

import json
from typing import Any

from rd_widgets.errors import RiverError
from rd_widgets.text import Message


def code_cells(text: str) -> list[str]:
    """The source of a notebook's code cells."""
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError):
        notebook = None
    return [source for kind, source in cells_of(notebook) if kind == "code"]


def cells_of(notebook: Any) -> list[tuple[str, str]]:
    """The kind and the source of each cell, from a notebook's JSON."""
    try:
        return [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    except (LookupError, TypeError):
        raise RiverError(Message("hand_in.damaged_notebook")) from None
