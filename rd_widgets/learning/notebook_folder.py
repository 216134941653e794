"""Putting the bundled notebooks in somebody's folder."""

import os
from pathlib import Path

from rd_widgets.common.files import bundled_folder, read_text, write_text
from rd_widgets.learning.courses.bundled import surrounding_course_folder
from rd_widgets.learning.courses.course_file import has_course

WELCOME = "Welcome.ipynb"
TEACHER_FOLDER = "teacher"


def course_folder() -> Path:
    """The handed-out folder that this notebook is in, or else the notebook's own folder."""
    here = Path.cwd()
    near = (here, *here.parents[:2])
    found = (each for each in near if (each / WELCOME).exists() or has_course(each))
    return next(found, None) or surrounding_course_folder() or here


def is_litter(parts: tuple[str, ...]) -> bool:
    """Whether a path in a checkout is something that was left there by working in it."""
    return any(part.startswith((".", "__pycache__", "river-dragons")) for part in parts)


def hand_out(folder: Path, *, teacher: bool = False) -> list[Path]:
    """Copy whichever notebooks are missing, and return them. Only teachers get the answers."""
    source = bundled_folder("notebooks")
    copied = []
    for path in sorted(source.rglob("*")):
        parts = path.relative_to(source).parts
        is_wanted = not is_litter(parts) and (teacher or parts[0] != TEACHER_FOLDER)
        if is_wanted and path.is_file() and not os.path.lexists(target := folder.joinpath(*parts)):
            copied.append(write_text(target, read_text(path)))
    return copied
