"""A notebook's cells. nbformat would refuse to read some hand-ins that are quite readable."""

import json
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.text import Message

TEACHER_TAG = "teacher"
LARGEST_NOTEBOOK = 32 * 1024 * 1024  # bytes, with its outputs

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}

CellText = tuple[str, str]  # "markdown", "code" or "raw", and the text


def read_cells(path: Path) -> list[CellText]:
    """A notebook's cells, less those that are only for the teacher."""
    text = read_text(path, limit=LARGEST_NOTEBOOK)
    try:
        cells = json.loads(text)["cells"]
        tags = (cell.get("metadata", {}).get("tags", ()) for cell in cells)
        are_wanted = [TEACHER_TAG not in each for each in tags]
        pairs = zip(cells_of({"cells": cells}), are_wanted, strict=True)
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        cause = Message("hand_in.damaged_notebook")
        raise RiverError(Message("common.in_file", file=path, cause=cause)) from None
    return [cell for cell, is_wanted in pairs if is_wanted]


def read_code_cells(path: Path) -> tuple[str, ...]:
    """The text of those of `read_cells` that are code."""
    return tuple(text for kind, text in read_cells(path) if kind == "code")


def notebook_text(cells: Iterable[CellText], for_teacher: Container[CellText] = ()) -> str:
    """The file of a notebook that has never been run. Its cells `for_teacher` are tagged so."""
    import nbformat  # slow to load

    makers: dict[str, Callable[..., object]] = {
        "code": nbformat.v4.new_code_cell,
        "markdown": nbformat.v4.new_markdown_cell,
        "raw": nbformat.v4.new_raw_cell,
    }
    notebook = nbformat.v4.new_notebook(
        cells=[
            makers.get(kind, makers["raw"])(
                text,
                id=f"cell-{number}",
                metadata={"tags": [TEACHER_TAG]} if (kind, text) in for_teacher else {},
            )
            for number, (kind, text) in enumerate(cells, 1)
        ],
        metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}},
    )
    return f"{nbformat.writes(notebook)}\n"


def code_cells(text: str) -> list[str]:
    """The source of a notebook's code cells."""
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError):
        notebook = None
    return [source for kind, source in cells_of(notebook) if kind == "code"]


def cells_of(notebook: Any) -> list[CellText]:
    """The kind and the source of each cell, from a notebook's JSON."""
    try:
        return [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    except (LookupError, TypeError):
        raise RiverError(Message("hand_in.damaged_notebook")) from None
