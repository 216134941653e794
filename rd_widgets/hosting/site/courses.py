"""The teacher's courses on a site. Each stays there until it is removed by name."""

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import given_path, is_zip_name, read_bytes, write_bytes
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK, read_cells
from rd_widgets.common.text import Message, quoted, suggestion
from rd_widgets.hosting.site import placing
from rd_widgets.hosting.site.pupils_copies import take_copy
from rd_widgets.learning.courses.bundled import BUNDLED, folder_of, load_course
from rd_widgets.learning.courses.course_file import is_copy
from rd_widgets.teaching.authoring.handing_out import handout
from rd_widgets.teaching.authoring.starting import without_tag

COURSES_FOLDER = "courses"

_ON_THE_SITE = f"files/{COURSES_FOLDER}/"
_FACTS = re.compile(r'<script id="rd-site"[^>]*>(.*?)</script>', re.DOTALL)

CourseChange = Literal["added", "updated", "kept"]


class SiteCourses(NamedTuple):
    """`held` goes by name, oldest first, so that a link with no course keeps its meaning."""

    held: dict[str, CourseChange]
    removed: list[str]
    warnings: list[str]


def write_courses(
    folder: Path, earlier_site: Path | None, add: Sequence[str], remove: Sequence[str]
) -> SiteCourses:
    """A pupils' copy in `folder` for each course that the site will hold. Raises `RiverError`."""
    earlier = _courses_of(earlier_site) if earlier_site else {}
    removed = [*dict.fromkeys(_named(each, [*earlier]) for each in remove)]
    held: dict[str, CourseChange] = {name: "kept" for name in earlier if name not in removed}
    warnings: list[str] = []
    for source in add:
        with tempfile.TemporaryDirectory() as scratch:
            warnings += _write_copy(source, copy := Path(scratch, "copy"))
            id = load_course(copy).id
            name = _name_in_links(id)
            if name in BUNDLED or (folder / name).exists():
                raise RiverError(Message("site.same_course", course=source, name=name))
            if earlier_site and name in held:
                _check_same_id(earlier_site / _ON_THE_SITE / name, id, source)
            held[name] = "updated" if name in held else "added"
            shutil.copytree(copy, folder / name)
    for name, change in held.items():
        if change == "kept":
            _keep(name, earlier[name], folder / name)
    return SiteCourses(held, [name for name in removed if name not in held], warnings)


def _name_in_links(id: str) -> str:
    """It comes from the course's id, so pupils' notebooks stay where they are in a newer site."""
    return "-".join(re.findall(r"\w+", without_tag(id).lower())) or "course"


def _named(written: str, names: list[str]) -> str:
    if (name := _name_in_links(written)) in names:
        return name
    advice = suggestion(written, names) if names else Message("site.has_no_courses")
    raise RiverError(Message("site.cannot_remove", name=quoted(written), advice=advice))


def _write_copy(source: str, out: Path) -> Sequence[str]:
    """Returns the warnings."""
    path = given_path(source)
    if not is_zip_name(path) or path.is_dir():
        path = folder_of(source)
        if not is_copy(path):
            return handout(source, out, progress=False).warnings
    take_copy(path, out)
    return ()


def _check_same_id(earlier: Path, id: str, source: str) -> None:
    """Pupils' work is kept under the id, so one that only looks the same is another course."""
    try:
        earlier_id = load_course(earlier).id
    except RiverError:
        return  # giving a damaged course again mends it
    if earlier_id != id:
        raise RiverError(Message("site.same_course", course=source, name=earlier.name))


def _courses_of(site: Path) -> dict[str, dict[str, Path]]:
    """Each course's files, by their paths in it."""
    courses: dict[str, dict[str, Path]] = {name: {} for name in _order_of_courses(site)}
    for listed in placing.listed_files(site) or ():
        if listed.startswith(_ON_THE_SITE) and ".." not in Path(listed).parts:
            name, _, path = listed.removeprefix(_ON_THE_SITE).partition("/")
            courses.setdefault(name, {})[path] = site / listed
    return {name: files for name, files in courses.items() if files}


def _order_of_courses(site: Path) -> list[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        [facts] = _FACTS.findall((site / "notebooks/index.html").read_text(encoding="utf-8"))
        return [str(course["name"]) for course in json.loads(facts)["courses"]]
    return []


def _keep(name: str, files: dict[str, Path], out: Path) -> None:
    try:
        for path, file in files.items():
            if path.endswith(".ipynb"):
                read_cells(file)
            write_bytes(out / path, read_bytes(file, limit=LARGEST_NOTEBOOK))
        load_course(out)
    except RiverError as error:
        raise RiverError(Message("site.cannot_keep", name=name, cause=error.reason)) from None
