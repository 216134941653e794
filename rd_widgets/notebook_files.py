"""Reading a notebook's cells. nbformat would refuse some hand-ins that are quite readable."""

import json

from rd_widgets.errors import RiverError
from rd_widgets.text import Message


def code_cells(text: str) -> list[str]:
    """The source of a notebook's code cells."""
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RiverError(Message("hand_in.damaged_notebook")) from None
