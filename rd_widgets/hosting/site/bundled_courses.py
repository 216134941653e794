"""The bundled courses as a site has them. A file that is left out has None."""

from collections.abc import Iterator
from pathlib import Path

import tomlkit

from rd_widgets.learning.course_files.folder import COURSE_FILE, FolderFiles
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.course_files.tables import read_data
from rd_widgets.learning.courses.bundled import (
    PAGED_COURSES,
    TESTED_COURSES,
    folder_of,
    load_course,
)
from rd_widgets.learning.courses.course_file import COPY_KEY, exercise_files
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.function import FunctionExercise
from rd_widgets.learning.exercises.reading import VERSION_KEY
from rd_widgets.teaching.authoring.pupils_files import pupils_data
from rd_widgets.teaching.authoring.sent_translations import catalogues_for_part
from rd_widgets.teaching.guides import GUIDE_FILE

_Files = Iterator[tuple[Path, dict[str, object] | None]]


def changed_files(*, for_server: bool) -> dict[Path, bytes | None]:
    """Anybody can fetch a class server's site, so it has no answer that a test might ask for."""
    files = dict(each for name in PAGED_COURSES for each in _without_answers(load_course(name)))
    catalogues: dict[Path, bytes | None] = {}
    for course in map(load_course, TESTED_COURSES if for_server else ()):
        files |= _as_pupils_copy(course)
        catalogues |= _without_tests(course)
    return catalogues | {
        path: None if data is None else tomlkit.dumps(data).encode() for path, data in files.items()
    }


def _without_answers(course: Course) -> _Files:
    """A function keeps its answer, with which a pupil's is compared."""
    for name, path in exercise_files(FolderFiles(folder_of(course))).items():
        if not isinstance(course.exercises[name], FunctionExercise):
            data = {key: value for key, value in read_data(path).items() if key != "answer"}
            yield path, data | {VERSION_KEY: course.exercises[name].version}


def _without_tests(course: Course) -> Iterator[tuple[Path, bytes]]:
    """Its catalogues."""
    part = course.only([name for name in course.exercises if not course.lesson_of(name).is_test])
    for name, content in catalogues_for_part(part, with_why=False).items():
        yield folder_of(course) / name, content


def _as_pupils_copy(course: Course) -> _Files:
    """Less its tests, which are its last lessons."""
    files = FolderFiles(folder_of(course))
    for name, path in exercise_files(files).items():
        is_test = course.lesson_of(name).is_test
        yield path, None if is_test else pupils_data(course.exercises[name], PupilsRivers(files))
    data = read_data(files.folder / COURSE_FILE)
    lessons = [each for each in data["lessons"] if not each.get("test")]
    yield files.folder / COURSE_FILE, data | {"lessons": lessons, COPY_KEY: {}}
    yield files.folder / GUIDE_FILE, None
