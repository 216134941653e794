"""Notebooks with nobody's work in them: for a new pupil, and for a computer that is cleared."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import delete_files, read_bytes, read_text, write_bytes, write_text
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK, CellText, read_cells
from rd_widgets.learning.course_files.folder import EXERCISES_FOLDER
from rd_widgets.learning.course_files.tables import path_inside
from rd_widgets.learning.courses.bundled import course_checked_by, load_course
from rd_widgets.learning.courses.check_calls import checks_in
from rd_widgets.learning.courses.course_file import is_copy
from rd_widgets.learning.notebook_folder import WELCOME, bundled_notebooks
from rd_widgets.teaching.authoring import copies
from rd_widgets.teaching.authoring.pupils_notebooks import cleaned_notebook, pupils_notebooks

_LISTING = ".river-dragons-handed-out.json"


def hand_notebooks_to(folder: Path, top: Path, also: str = "") -> list[str]:
    """Give a pupil what is new or corrected in the course's folder, and the notebook `also`.

    One that they have worked in stays, and the corrected one goes beside it. Returns their names.
    """
    before: dict[str, object] = {}
    with suppress(RiverError, ValueError, TypeError):
        before = dict(json.loads(read_text(folder / _LISTING)))
    contents = dict(_handed_out(top))
    if also and also not in contents and not (folder / also).exists():
        write_bytes(folder / also, _fresh(top, also))
    damaged = {name for name in before.keys() - contents.keys() if (top / name).exists()}
    beside = copies.update_files(folder, contents, {n: before[n] for n in before.keys() - damaged})
    write_text(folder / _LISTING, json.dumps(copies.listing_of(contents)), overwrite=True)
    return list(beside.values())


def empty_notebooks(top: Path, also: str = "") -> None:
    """Take all work out of the course's notebooks, and out of the notebook `also`."""
    contents = {name: text for name, text in _handed_out(top) if name.endswith(".ipynb")}
    corrections = [path for name in contents for path in copies.written_beside(top, name)]
    if also and also not in contents:
        contents[also] = _fresh(top, also)
    for name, content in contents.items():
        if (top / name).exists():
            write_bytes(top / name, content, overwrite=True)
    # An open notebook must stay, or Jupyter would save it again.
    delete_files(path for path in corrections if path != top / also)
    notebooks = (*corrections, *(top / name for name in contents))
    delete_files(
        path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb" for path in notebooks
    )


def fresh_notebook(top: Path, name: str) -> bytes:
    return dict(_handed_out(top)).get(name) or _fresh(top, name)


def _handed_out(top: Path) -> Iterator[tuple[str, bytes]]:
    """The first pupil works in these very files, so each is made again where it can be."""
    if is_copy(top):
        made, listing = pupils_notebooks(load_course(top), {}), copies.listing_in(top)
        if made.keys() - listing.keys():
            del made[WELCOME]  # it has links to the teacher's own notebooks
        for name in listing:
            if name in made:
                yield name, made[name].encode()
            elif not name.startswith(f"{EXERCISES_FOLDER}/"):
                with suppress(RiverError):  # one that is damaged must not stop anybody's lesson
                    yield name, _fresh(top, name)
    elif (top / WELCOME).exists():
        yield from ((name, path.read_bytes()) for name, path in bundled_notebooks().items())


def _fresh(top: Path, name: str) -> bytes:
    """From the newest version of a file that somebody may have worked in."""
    *_, path = path_inside(top, name), *copies.written_beside(top, name)
    if path.suffix != ".ipynb":
        return read_bytes(path, limit=LARGEST_NOTEBOOK)
    cells = read_cells(path)
    has_exercises = any(kind == "code" and checks_in(text) for kind, text in cells)
    emptied = list(_with_starters(cells)) if has_exercises else cells
    return cleaned_notebook(path, emptied).encode(errors="replace")


def _with_starters(cells: list[CellText]) -> Iterator[CellText]:
    """Where the lesson's own cells are known, any other code is the pupil's, and goes."""
    checked = ((name, call) for _, text in cells for name, call in checks_in(text).items())
    courses = {name: course for name, call in checked if (course := course_checked_by(name, call))}
    waiting = set(courses)
    is_known = any(
        c.is_starter(text) for c in courses.values() for kind, text in cells if kind == "code"
    )
    for kind, text in cells:
        if kind == "markdown":
            yield kind, text
        elif checks := {name: call for name, call in checks_in(text).items() if name in courses}:
            starters = (
                courses[n].starter_cell(n, call) for n, call in checks.items() if n in waiting
            )
            yield from (("code", cell) for cell in list(starters))
            waiting -= checks.keys()
        elif (
            not is_known
            or any(course.is_starter(text) for course in courses.values())
            or _only_opens(text)
        ):
            yield kind, text


def _only_opens(cell: str) -> bool:
    return all(line.startswith(("rd.", "import ", "from ")) for line in cell.splitlines() if line)
