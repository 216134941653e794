"""Parsing a notebook that was handed in, unless that would take long or fill the memory."""

import json
import re
from itertools import islice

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
_MOST_LINES = 10_000
_MOST_WORDS = 100_000  # and signs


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
    check_typed_text(typed_text(notebook))
    return notebook


def check_typed_text(text: str) -> None:
    """Raises `RiverError` if a notebook's cells, or a script, would be slow to read as Python."""
    if is_too_big(text, _MOST_TYPED_BYTES):
        raise RiverError(too_big(Message("hand_in.notebook_text"), _MOST_TYPED_BYTES))
    words = re.finditer(r"\w+|\S", text)
    if sum(map(text.count, "\n\r;")) > _MOST_LINES or any(islice(words, _MOST_WORDS, None)):
        raise RiverError(Message("hand_in.too_much_typed", lines=_MOST_LINES, words=_MOST_WORDS))
