"""Where notebooks lie, and putting the bundled ones in somebody's folder."""

import os
from pathlib import Path

from rd_widgets.common.files import bundled_folder, read_text, working_folder, write_text
from rd_widgets.learning.courses.bundled import surrounding_course_folder
from rd_widgets.learning.courses.course_file import has_course

WELCOME = "Welcome.ipynb"
TEACHER_FOLDER = "teacher"
PUPILS_FOLDER = "river-dragons-pupils"  # it has a folder for each pupil but the first


def course_folder() -> Path:
    """The handed-out folder that this notebook is in, or else the notebook's own folder."""
    if own := own_folder():
        return own.parents[1]
    here = working_folder()
    near = (here, *here.parents[:2])
    found = (each for each in near if (each / WELCOME).exists() or has_course(each))
    return next(found, None) or surrounding_course_folder() or here


def own_folder() -> Path | None:
    """The folder of a later pupil on a shared computer, if this notebook is in one."""
    around = (here := working_folder()), *here.parents
    return next((each for each in around if each.parent.name == PUPILS_FOLDER), None)


def is_litter(parts: tuple[str, ...]) -> bool:
    """Whether a path in a checkout is something that was left there by working in it."""
    return any(part.startswith((".", "__pycache__", "river-dragons")) for part in parts)


def hand_out(folder: Path, *, teacher: bool = False) -> list[Path]:
    """Copy whichever notebooks are missing, and return them. Only teachers get the answers."""
    files = bundled_notebooks(teacher=teacher).items()
    missing = ((folder / name, path) for name, path in files if not os.path.lexists(folder / name))
    return [write_text(target, read_text(path)) for target, path in missing]


def bundled_notebooks(*, teacher: bool = False) -> dict[str, Path]:
    """Each of them and their pictures, by its path in a folder that they are handed out to."""
    source = bundled_folder("notebooks")
    found = ((path.relative_to(source), path) for path in sorted(source.rglob("*")))
    return {
        name.as_posix(): path
        for name, path in found
        if path.is_file() and not is_litter(name.parts)
        if teacher or name.parts[0] != TEACHER_FOLDER
    }
