"""The files that pupils see, and what the page needs to know about them."""

import ast
import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from rd_widgets.common.files import write_text
from rd_widgets.common.notebook_files import cells_of, notebook_text
from rd_widgets.common.text import say
from rd_widgets.hosting.site.courses import COURSES_FOLDER, SiteCourses, write_courses
from rd_widgets.learning.courses.bundled import (
    FIRST_COURSE,
    PAGED_COURSES,
    VILLAGE_COURSE,
    load_course,
)
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import IMPORT_PACKAGE
from rd_widgets.learning.notebook_folder import WELCOME, hand_out

LINK_NOTEBOOK = "Link.ipynb"

_COURSE_NOTEBOOKS = {FIRST_COURSE: "FirstPython.ipynb", VILLAGE_COURSE: "VillagePython.ipynb"}
_KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}  # not ours
_WIDGET_CALLS = {
    *("rd.play", "rd.my_work", "rd.game", "rd.sandbox", "rd.free_play"),
    *("rd.what_if_program", "rd.what_if_par", "rd.what_if_games"),
}


class SiteContents(NamedTuple):
    """`courses` and `notebooks` are for `static/page/`. The first course is a link's default."""

    courses: list[dict[str, Any]]
    notebooks: dict[str, dict[str, Any]]
    teachers: SiteCourses


def write_contents(
    folder: Path, add: Sequence[str], remove: Sequence[str] = (), earlier_site: Path | None = None
) -> SiteContents:
    """The pupils' notebooks, and the pupils' copy of each course. Raises `RiverError`."""
    hand_out(folder)
    link_cells = [
        ("code", f"{IMPORT_PACKAGE}\nrd.my_work()"),
        ("markdown", say("site.link_notebook", home=WELCOME)),
    ]
    write_text(folder / LINK_NOTEBOOK, notebook_text(link_cells))
    teachers = write_courses(folder / COURSES_FOLDER, earlier_site, add, remove)
    courses = []
    for name in teachers.held:
        place = f"{COURSES_FOLDER}/{name}"
        courses.append(_for_links(load_course(folder / place), name, place, f"{place}/{WELCOME}"))
    for name, notebook in _COURSE_NOTEBOOKS.items():
        courses.append(_for_links(load_course(name), name, name, notebook))
    for name in PAGED_COURSES:
        paged = load_course(name)
        courses.append(_for_links(paged, name, name, WELCOME) | _in_notebooks(paged))
    notebooks = {
        path.relative_to(folder).as_posix(): _prepared(path)
        for path in sorted(folder.rglob("*.ipynb"))
    }
    return SiteContents(courses, notebooks, teachers)


def _for_links(course: Course, name: str, called: str, notebook: str) -> dict[str, Any]:
    return {
        "name": name,
        "title": course.title,
        "called": called,  # in `rd.play`
        "notebook": notebook,
        "exercises": list(course.exercises),
        "groups": {
            group: [lesson.number for lesson in course.for_group(group).lessons]
            for group, names in course.groups.items()
            if names
        },
        "lessons": [lesson.number for lesson in course.lessons],
    }


def _in_notebooks(course: Course) -> dict[str, Any]:
    """A course with pages is worked in its lessons' notebooks, so links lead to those."""
    paths = {lesson.number: lesson.page_notebook for lesson in course.lessons}
    exercises = {name: paths[course.lesson_of(name).number] for name in course.exercises}
    return {"lessonNotebooks": paths, "exerciseNotebooks": exercises}


def _prepared(path: Path) -> dict[str, Any]:
    """Mark a notebook with its edition, which a pupil's saved copy then carries."""
    notebook = json.loads(path.read_bytes())
    cells = cells_of(notebook)
    edition = hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]
    mark = {"format": 1, "edition": edition}
    notebook["metadata"] |= {"kernelspec": _KERNEL, "rd_widgets_site": mark}
    write_text(path, json.dumps(notebook), overwrite=True)
    code = (source for kind, source in cells if kind == "code")
    return {"edition": edition, "opening": list(takewhile(_only_opens_widgets, code))}


def _only_opens_widgets(source: str) -> bool:
    """Whether a cell holds nothing for a pupil to do, so that the page may run it unasked."""
    try:
        return all(_are_opening(ast.parse(source).body))
    except (SyntaxError, ValueError):
        return False


def _are_opening(statements: list[ast.stmt]) -> Iterator[bool]:
    for statement in statements:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Name()):
                yield True
            case ast.Expr(ast.Call(function)) | ast.Assign(value=ast.Call(function)):
                yield ast.unparse(function) in _WIDGET_CALLS
            case _:
                yield False
