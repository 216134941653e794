"""Parsing a notebook that was handed in, unless that would take long or fill the memory."""

import json

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import is_too_big, too_big
from rd_widgets.common.text import Message
from rd_widgets.teaching.marking.saved_notebooks import typed_text

# Each of these has a cost however short it is, so a limit on bytes is not enough.
_MOST_OBJECTS = 200_000
_MOST_VALUES = 2_000_000
_MOST_DISPLAYS = 500  # each may name an owner, who is compared with the others
_MOST_CELLS = 5000
_MOST_TYPED_BYTES = 1024 * 1024


def parsed_notebook(text: str) -> object:
    """Raises `RiverError`."""
    if (
        text.count("{") > _MOST_OBJECTS
        or text.count(",") + text.count("[") > _MOST_VALUES
        or text.count('"display_data"') > _MOST_DISPLAYS
    ):
        raise RiverError(Message("hand_in.too_much_output"))
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError):
        raise RiverError(Message("hand_in.damaged_notebook")) from None
    cells = notebook.get("cells")
    if isinstance(cells, list) and len(cells) > _MOST_CELLS:
        raise RiverError(Message("hand_in.too_many_cells", most=_MOST_CELLS))
    if is_too_big(typed_text(notebook), _MOST_TYPED_BYTES):
        raise RiverError(too_big(Message("hand_in.notebook_text"), _MOST_TYPED_BYTES))
    return notebook
