"""The ten lessons as a course."""

import tomllib
from pathlib import Path
from types import ModuleType

from rd_widgets.common.files import bundled_folder, read_text
from rd_widgets.learning.courses.lessons import (
    concurrency,
    conditionals,
    debugging,
    faults,
    functions,
    graphs,
    loops,
    sequence,
    strategy,
    variables,
)
from rd_widgets.learning.courses.lessons.exit_questions import exit_questions
from rd_widgets.learning.courses.model import Course, Lesson

_IN_ORDER = (
    *(sequence, debugging, variables, loops, conditionals),
    *(functions, graphs, concurrency, faults, strategy),
)
_EARLIER = tomllib.loads(read_text(Path(__file__).with_name("earlier_starters.toml")))


def _lesson(number: int, module: ModuleType) -> Lesson:
    topic = module.__name__.split(".")[-1]
    notebook = bundled_folder("notebooks") / f"lessons/{number:02}-{topic}.ipynb"
    exercises = (*module.EXERCISES, *exit_questions(number, notebook))
    earlier_cells = tuple(_EARLIER.get(str(number), ()))
    return Lesson(number, module.TITLE, exercises, notebook, earlier_cells=earlier_cells)


COURSE = Course(
    id="second-python",
    title="Second Python",
    lessons=tuple(_lesson(number, module) for number, module in enumerate(_IN_ORDER, 1)),
)
