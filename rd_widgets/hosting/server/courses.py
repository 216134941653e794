"""Teachers' own courses: taking them in, changing them, and publishing what has no fault."""

import hashlib
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sql

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text, write_text
from rd_widgets.common.text import Message, quoted, sentences
from rd_widgets.common.text.user_text import one_line
from rd_widgets.hosting.exchange import PUZZLES
from rd_widgets.hosting.server.access import courses_of, found
from rd_widgets.hosting.server.assignment_names import drop_what_is_gone, follow_renames
from rd_widgets.hosting.server.closed_tests.running import follow_correction
from rd_widgets.hosting.server.course_zips import packed, unpacked, without_folder
from rd_widgets.hosting.server.data.tables import ClassCourse, StoredCourse, TeacherAccount
from rd_widgets.hosting.server.marking_queue import mark_again
from rd_widgets.hosting.server.refusals import conflict
from rd_widgets.hosting.server.replacing import files_changed, new_names_in
from rd_widgets.hosting.server.rosters import tell_pupils
from rd_widgets.hosting.server.school import School
from rd_widgets.learning.course_files.folder import COURSE_FILE, FolderFiles
from rd_widgets.learning.course_files.tables import FolderTable, errors_in, read_data
from rd_widgets.learning.courses.bundled import BUNDLED, default_course, is_bundled_course
from rd_widgets.learning.courses.course_file import FILE_KEYS, exercise_files, is_copy, read_course
from rd_widgets.teaching.authoring.handing_out import handout
from rd_widgets.teaching.authoring.maker.toml_edits import edited, with_changes
from rd_widgets.teaching.authoring.starting import new_course
from rd_widgets.teaching.marking.typed_answers import TIME_LIMIT, place_for

_LONGEST_NAME = 60


class ListedExercise(NamedTuple):
    name: str
    title: str
    is_own: bool  # or else it is borrowed


class ListedLesson(NamedTuple):
    number: int
    title: str
    exercises: list[ListedExercise]


def draft_lessons(school: School, course: StoredCourse) -> list[ListedLesson] | None:
    """None if the course file cannot be read."""
    with school.database.reading() as db:
        draft = found(db.get(StoredCourse, course.id)).draft
    with unpacked(draft) as folder, suppress(RiverError):
        files = FolderFiles(folder)
        own = exercise_files(files)
        lessons = read_course(files, BUNDLED, unreadable={}, may_be_empty=True).lessons
        return [
            ListedLesson(
                lesson.number,
                lesson.title,
                [ListedExercise(e.name, e.title, e.name in own) for e in lesson.exercises],
            )
            for lesson in lessons
        ]
    return None


def start_course(school: School, teacher: TeacherAccount, title: str) -> StoredCourse:
    """An empty one."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = new_course(Path(scratch).resolve() / "course", examples=False, title=title).folder
        return _add(school, teacher, folder, replace=False)


def take_in_course(
    school: School, teacher: TeacherAccount, content: bytes, *, replace: bool
) -> StoredCourse:
    """With `replace`, it takes the place of the teacher's course with the same id."""
    with unpacked(content) as folder:
        if is_copy(folder):
            raise RiverError(Message("server.course_is_a_copy"))
        return _add(school, teacher, folder, replace=replace)


@contextmanager
def editing(school: School, course: StoredCourse) -> Iterator[Path]:
    """The course as a folder, whose code runs in the sandbox. What changes there is stored."""
    course = _with_files(school, course)
    with unpacked(course.draft) as folder:
        with place_for(default_course(), TIME_LIMIT, progress=False):
            yield folder
        if packed(folder) != course.draft:
            _store(school, course, folder)


def _add(school: School, teacher: TeacherAccount, folder: Path, *, replace: bool) -> StoredCourse:
    name, title = _name_and_title(folder)
    if is_bundled_course(name) or name == PUZZLES:
        raise RiverError(Message("server.course_name_reserved", name=quoted(name)))
    with school.database.reading() as db:
        own = db.scalars(courses_of(teacher)).all()
    title = _retitle(folder, title, taken={each.title for each in own if each.name != name})
    same = (each for each in own if each.name == name)
    if earlier := max(same, key=lambda each: each.teacher_id == teacher.id, default=None):
        return _replace(school, _with_files(school, earlier), folder, is_agreed=replace)
    course = StoredCourse(teacher_id=teacher.id, name=name, title=title, **_edition_in(folder))
    with school.database.writing() as db:
        db.add(course)
    return course


def _retitle(folder: Path, title: str, taken: Collection[str]) -> str:
    """Lists, marks and pupils' pages tell courses apart by their titles."""
    numbered = (f"{title} ({number})" for number in count(2))
    new = next(each for each in chain([title], numbered) if each not in taken)
    if new != title:
        data = with_changes(read_data(file := folder / COURSE_FILE), {"title": new})
        write_text(file, edited(read_text(file), data), overwrite=True)
    return new


def _replace(
    school: School, earlier: StoredCourse, folder: Path, *, is_agreed: bool
) -> StoredCourse:
    """The zip may be older than what the teacher has done in the maker, so that is kept."""
    changed = files_changed(earlier.draft, folder)
    if not is_agreed:
        undone = Message("server.course_differs", files=map(quoted, changed)) if changed else None
        raise conflict(
            sentences(Message("server.course_exists", title=quoted(earlier.title)), undone)
        )
    follow_renames(school, earlier, new_names_in(school, earlier, folder))
    course = _store(
        school, earlier, folder, replaced=earlier.draft if changed else earlier.replaced
    )
    drop_what_is_gone(school, course)
    return course


def _with_files(school: School, course: StoredCourse) -> StoredCourse:
    with school.database.reading() as db:
        return found(db.get(StoredCourse, course.id, options=[sql.orm.undefer("*")]))


def _store(school: School, earlier: StoredCourse, folder: Path, **more: object) -> StoredCourse:
    changes = {"title": _name_and_title(folder)[1], **_edition_in(folder), **more}
    with school.database.writing() as db:
        course = found(db.get(StoredCourse, earlier.id, with_for_update={"key_share": True}))
        if course.revision != earlier.revision:
            raise conflict(Message("server.course_changed"))
        for column, value in {**changes, "revision": course.revision + 1}.items():
            setattr(course, column, value)
        if course.edition != earlier.edition:
            classes = db.scalars(sql.select(ClassCourse.class_id).filter_by(course_id=course.id))
            tell_pupils(db, class_ids := classes.all())
            mark_again(db, class_ids, course.name)
            follow_correction(db, course)
    return course


def _name_and_title(folder: Path) -> tuple[str, str]:
    data = read_data(folder / COURSE_FILE)
    with errors_in(folder / COURSE_FILE):
        table = FolderTable(data, FILE_KEYS)
        name = table.text("id")
        if not name or name != one_line(name) or len(name) > _LONGEST_NAME or "/" in name:
            raise table.error("id", Message("course_file.bad_id"))
        return name, one_line(table.text("title")) or name


def _edition_in(folder: Path) -> dict[str, Any]:
    """The columns that follow from a course's files. With a fault, pupils keep what they had."""
    draft = packed(folder)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with place_for(default_course(), TIME_LIMIT, progress=False):
                copy = handout(folder, Path(scratch, "copy"), progress=False)
        except RiverError as error:
            return {"draft": draft, "fault": without_folder(str(error), folder), "warnings": []}
        return {
            "draft": draft,
            "published": draft,
            "pupils_copy": packed(copy.path),
            "edition": hashlib.sha256(draft).hexdigest()[:16],
            "fault": "",
            "warnings": [without_folder(each, folder) for each in copy.warnings],
        }
