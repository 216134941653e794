"""The question that ends a lesson. Its words are in the lesson's notebook alone."""

import json
from itertools import pairwise
from pathlib import Path

from rd_widgets.common.files import read_text
from rd_widgets.common.notebook_files import cells_of
from rd_widgets.learning.courses.questions import WrittenValue


def exit_questions(number: int, notebook: Path) -> list[WrittenValue]:
    """One or none. The question is in the cell above its check, under a heading."""
    name = f"exit_{number}"
    return [
        WrittenValue(name, "Exit question", brief=above.partition("\n")[2].strip())
        for (_, above), (_, cell) in pairwise(cells_of(json.loads(read_text(notebook))))
        if f'rd.check("{name}")' in cell
    ]
