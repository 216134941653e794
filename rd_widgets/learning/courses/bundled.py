"""Finding a course: one of those that come with the package, or a teacher's folder."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import PathLike, working_folder
from rd_widgets.common.text import Message, did_you_mean, quoted
from rd_widgets.common.text.user_text import hyphenated
from rd_widgets.learning.course_files.folder import BUNDLED_FOLDERS, COURSE_FILE, FolderFiles
from rd_widgets.learning.courses.answer_cells import THIS_COURSE
from rd_widgets.learning.courses.course_file import has_course, read_course
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.plans.view import PuzzleView
from rd_widgets.puzzles.catalogue import PuzzleSource, chapters, load_puzzle

CourseSource = Course | PathLike | None

FIRST_COURSE, VILLAGE_COURSE, SECOND_COURSE = "first-python", "village-python", "second-python"
SEARCH_COURSE = "search-and-ai"

SET_COURSES: dict[str, Path] = {}  # the copies that a class server has sent, by id

_MOST_KEPT = 16
_kept: dict[Path, tuple[FolderFiles, Course]] = {}  # every check loads its course


@cache
def default_course() -> Course:
    """The second course, which is meant wherever none is named."""
    return read_course(FolderFiles(BUNDLED_FOLDERS / SECOND_COURSE), {}, called="")


@cache
def _named_course(name: str) -> Course:
    return read_course(FolderFiles(BUNDLED_FOLDERS / name), {}, called=name)


BUNDLED: dict[str, Callable[[], Course]] = {  # in the order in which pupils take them
    FIRST_COURSE: partial(_named_course, FIRST_COURSE),
    VILLAGE_COURSE: partial(_named_course, VILLAGE_COURSE),
    SECOND_COURSE: default_course,
    SEARCH_COURSE: partial(_named_course, SEARCH_COURSE),
}
PAGED_COURSES = (SECOND_COURSE, SEARCH_COURSE)  # each lesson is a notebook, made from its page
# Those that a closed test can be made from. The others' exercises need their pages.
TESTED_COURSES = tuple(name for name in BUNDLED if name not in PAGED_COURSES)


def load_course(course: CourseSource = None) -> Course:
    """A course, from its folder or from a name such as "first-python".

    "." is the course in whose folder the notebook lies, however deep. None of a course's code is
    run, and it is read again only when its files have changed. Raises `RiverError`.

    >>> course = rd.load_course("first-python")
    >>> course.exercises["first_steps"].kind
    'mission'
    """
    if course is None or isinstance(course, Course):
        return course or default_course()
    if is_bundled_course(course):
        return BUNDLED[hyphenated(course)]()
    return _folder_course(folder_of(course))


def folder_of(course: CourseSource) -> Path:
    """Where a course's files are, whether or not they can be read. Raises `RiverError`."""
    if course is None or isinstance(course, Course) or is_bundled_course(course):
        if (found := load_course(course)).folder is None:
            raise RiverError(Message("course_file.no_folder", course=found.title))
        return found.folder
    if not isinstance(course, str | os.PathLike):
        raise RiverError(Message("course_file.needs_quotes", course=quoted(course)))
    if isinstance(course, str) and course in SET_COURSES:
        return SET_COURSES[course]
    if course == THIS_COURSE:
        if (around := surrounding_course_folder()) is None:
            raise RiverError(Message("course_file.not_in_a_course", file=COURSE_FILE))
        return around
    path = Path(os.path.expanduser(course))  # noqa: PTH111 - Path's raises on an unknown user
    if not os.path.lexists(path):
        advice = did_you_mean(hyphenated(course), BUNDLED)
        advice = advice or Message("course_file.how_to_name", names=BUNDLED)
        raise RiverError(Message("course_file.not_found", course=str(course), advice=advice))
    return Path(os.path.realpath(path.parent if path.name == COURSE_FILE else path))


def source_of(course: Course) -> str:
    """What `load_course` makes this very course from, in any process. It is empty if nothing is."""
    if course.id in BUNDLED and course is load_course(course.id):
        return course.id
    return next((str(folder) for folder, (_, kept) in _kept.items() if kept is course), "")


def course_checked_by(name: str, call: str, met: Iterable[Course] = ()) -> Course | None:
    """The course of a check that may not have run. It may be one that this notebook has `met`."""
    named: list[CourseSource] = [*met, THIS_COURSE, *SET_COURSES, *BUNDLED]
    sources = named if "course" in call else [None]
    for source in sources:
        with suppress(RiverError):
            if name in (course := load_course(source)).exercises:
                return course
    return None


def name_in_calls(course: Course) -> str:
    """What a call in this notebook gives as `course=`. The default course needs nothing."""
    if course.folder is None or course.folder.parent == BUNDLED_FOLDERS:
        return "" if course.id == SECOND_COURSE else course.id
    if course.id in SET_COURSES:
        return course.id
    return THIS_COURSE if course.folder == surrounding_course_folder() else str(course.folder)


def surrounding_course_folder() -> Path | None:
    """The nearest course folder round the working folder, or else round the open notebook."""
    # Jupyter's server and VS Code each name the notebook, whose kernel may have moved elsewhere.
    in_vs_code = getattr(sys.modules.get("__main__"), "__vsc_ipynb_file__", "")
    notebook = Path(in_vs_code or os.environ.get("JPY_SESSION_NAME", ""))
    here = working_folder()
    around = (here, *here.parents, *(notebook.parents if notebook.is_absolute() else ()))
    return next(filter(has_course, around), None)


def _folder_course(folder: Path) -> Course:
    kept = _kept.pop(folder, None)
    if kept is None or kept[0].have_changed():
        kept = (files := FolderFiles(folder)), read_course(files, BUNDLED)
    _kept[folder] = kept
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
    return kept[1]


def is_bundled_course(name: object) -> bool:
    """Whether `load_course` takes this for the name of a course that comes with the package."""
    return isinstance(name, str) and hyphenated(name) in BUNDLED


def look(river: PuzzleSource, number: int = 1, *, course: CourseSource = None) -> PuzzleView:
    """The view of an exercise's river, or of any puzzle, before the first card is played.

    >>> view = rd.look("first-steps")
    >>> view.at, view.ahead, view.goal
    ('west', ['A-west', 'A-east'], 'east')
    """
    return PuzzleView(load_course(course).river(river, number))


def is_course(source: PathLike) -> bool:
    """Whether a name or a path means a course. Puzzles that happen to have a course's name win."""
    if source in SET_COURSES:
        return True
    file = Path(source) if Path(source).name == COURSE_FILE else Path(source, COURSE_FILE)
    if os.path.lexists(file):
        return not _opens(load_puzzle, file)
    if source == THIS_COURSE:
        return bool(surrounding_course_folder()) or not _opens(chapters, source)
    return is_bundled_course(source) and not (
        _opens(load_puzzle, source) or _opens(chapters, source)
    )


def _opens(read: Callable[[PathLike], object], source: PathLike) -> bool:
    try:
        read(source)
    except RiverError:
        return False
    return True
