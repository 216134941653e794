"""The ten lessons as a course."""

import tomllib
from pathlib import Path

from rd_widgets.course.lessons import (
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
from rd_widgets.course.model import Course, Lesson
from rd_widgets.files import bundled_folder, read_text

_IN_ORDER = (
    *(sequence, debugging, variables, loops, conditionals),
    *(functions, graphs, concurrency, faults, strategy),
)
_EARLIER = tomllib.loads(read_text(Path(__file__).with_name("earlier_starters.toml")))

COURSE = Course(
    id="second-python",
    title="Second Python",
    lessons=tuple(
        Lesson(
            number,
            module.TITLE,
            tuple(module.EXERCISES),
            bundled_folder("notebooks")
            / f"lessons/{number:02}-{module.__name__.split('.')[-1]}.ipynb",
            earlier_cells=tuple(_EARLIER.get(str(number), ())),
        )
        for number, module in enumerate(_IN_ORDER, 1)
    ),
)
