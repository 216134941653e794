"""Files that this package made, which are no pupil's work: the course's own, and earlier marks."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import PurePosixPath

from rd_widgets.common.files import bundled_folder, read_text
from rd_widgets.common.notebook_files import code_cells
from rd_widgets.common.text import Message, say
from rd_widgets.learning.course_files.briefs import is_picture_file
from rd_widgets.learning.course_files.folder import COURSE_FILE, GLOSSARY_FILE
from rd_widgets.learning.notebook_folder import TEACHER_FOLDER, WELCOME
from rd_widgets.teaching.marking.page_signs import MARKS_PAGE_GENERATOR, SLIP_GENERATOR, is_made_by

_DOWNLOAD = "river-dragons"  # begins the names of a course's folder and of a progress file
_SET_ASIDE = re.compile(r"(?:\.json\.|\.(?=earlier-.*\.ipynb$))(earlier|damaged)-", re.IGNORECASE)


def is_earlier_marking(text: str) -> bool:
    """Whether a text is the page, a slip or the spreadsheet of an earlier marking."""
    headings = {cell.strip('" ') for cell in re.split("[,;\t]", text[:50_000].partition("\n")[0])}
    ours = {say("marking.column_pupil"), say("marking.column_reasons"), say("marking.column_files")}
    return (
        ours <= headings
        or is_made_by(MARKS_PAGE_GENERATOR, text)
        or is_made_by(SLIP_GENERATOR, text)
    )


def is_download(name: str) -> bool:
    return name.startswith(f"{_DOWNLOAD}-")


def without_own_names(name: str) -> str:
    """What a pupil has added to the name of a lesson or of a progress file, or put in its place."""
    return " ".join(_own_names().sub(" ", name).replace("_", " ").split()).strip(" -")


def why_set_aside(path: PurePosixPath) -> Message | None:
    """Why a file is not to be marked, if it was put aside when a computer changed hands."""
    found = _SET_ASIDE.search(path.name)
    if found is None:
        return None
    is_earlier = found[1].casefold() == "earlier"
    return Message("hand_in.earlier_pupil" if is_earlier else "hand_in.set_aside_damaged")


def is_bundled_text(text: str) -> bool:
    """Whether a text is that of one of the course's puzzles, pages or pictures."""
    return text.strip() in _bundled_texts()


def is_teachers_notebook(path: PurePosixPath) -> bool:
    """Whether a notebook is where the course keeps its model answers."""
    return path.parent.name == TEACHER_FOLDER and _bundled_path(path) is not None


def has_bundled_code(path: PurePosixPath, text: str) -> bool:
    """Whether a notebook's code is that of the course's notebook in the same place."""
    bundled = bundled_folder("notebooks") / (_bundled_path(path) or "")
    return bundled.is_file() and code_cells(text) == code_cells(read_text(bundled))


def is_part_of_a_copy(path: PurePosixPath, paths: Collection[PurePosixPath]) -> bool:
    """Whether a file is of a kind that `handout` writes, and lies in a pupil's copy."""
    is_of_kind = path.suffix == ".toml" or path.name == GLOSSARY_FILE or is_picture_file(path.name)
    return is_of_kind and any(up / COURSE_FILE in paths for up in path.parents)


def is_course_folder(paths: Collection[PurePosixPath]) -> bool:
    """Whether these are the files of one copy of a course's folder."""
    return any(PurePosixPath(name) in paths for name in (COURSE_FILE, WELCOME))


def course_folder_of(path: PurePosixPath, paths: Collection[PurePosixPath]) -> PurePosixPath | None:
    """The copy of the course's folder that a file is in, handed out or bundled, if it is in one."""
    if copy := next((up for up in path.parents if up.name and up / COURSE_FILE in paths), None):
        return copy
    bundled = _bundled_path(path)
    if bundled is None:
        return None
    folder = path.parents[len(bundled.parts) - 1]
    others = (each for each in _bundled_notebooks() if each != bundled)
    is_whole = folder / WELCOME in paths or len(bundled.parts) > 1
    return folder if is_whole and any(folder / each in paths for each in others) else None


def _bundled_path(path: PurePosixPath) -> PurePosixPath | None:
    tails = (PurePosixPath(*path.parts[-length:]) for length in (2, 1))
    return next((tail for tail in tails if tail in _bundled_notebooks()), None)


@cache
def _own_names() -> re.Pattern[str]:
    """A numbered lesson is known anywhere in a name. `Rules` is known only as the whole of one."""
    names = {
        re.escape(each) for path in _bundled_notebooks() for each in path.with_suffix("").parts
    }
    numbered = "|".join(sorted((name for name in names if name[0].isdigit()), reverse=True))
    whole = rf"^(?:{'|'.join(names)})(?= ?\(\d+\)$|$)"
    return re.compile(rf"{numbered}|{whole}|{_DOWNLOAD}(?:-progress)?")


@cache
def _bundled_notebooks() -> frozenset[PurePosixPath]:
    folder = bundled_folder("notebooks")
    return frozenset(PurePosixPath(path.relative_to(folder)) for path in folder.rglob("*.ipynb"))


@cache
def _bundled_texts() -> frozenset[str]:
    paths = [*bundled_folder("notebooks").rglob("*"), *bundled_folder("puzzles").rglob("*")]
    texts = (path for path in paths if path.suffix in (".toml", ".md", ".svg"))
    return frozenset(read_text(path).strip() for path in texts)
