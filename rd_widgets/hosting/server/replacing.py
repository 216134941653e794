"""What changes when a course is sent again. It must keep each exercise that has work on it."""

import filecmp
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.hosting.server.course_zips import unpacked
from rd_widgets.hosting.server.data.tables import (
    ClassCourse,
    PupilAccount,
    StoredCourse,
    StoredWork,
)
from rd_widgets.hosting.server.school import School
from rd_widgets.hosting.server.subjects import own_subject
from rd_widgets.learning.course_files.folder import COURSE_FILE, FolderFiles
from rd_widgets.learning.course_files.tables import FolderTable, errors_in, read_data
from rd_widgets.learning.courses.course_file import FILE_KEYS, exercise_files, read_old_names


def files_changed(draft: bytes, folder: Path) -> list[str]:
    """Those of a stored course that a folder lacks, or has with other contents."""
    with unpacked(draft) as stored:
        names = (p.relative_to(stored).as_posix() for p in stored.rglob("*") if p.is_file())
        _, different, missing = filecmp.cmpfiles(stored, folder, names, shallow=False)
    return sorted([*different, *missing])


def new_names_in(school: School, course: StoredCourse, folder: Path) -> dict[str, str]:
    """What a folder calls the course's exercises. Raises `RiverError` if work would be orphaned."""
    now, before = _names_by_key(folder), _names_in_draft(course)
    with school.database.reading() as db:
        if gone := _worked_on(db, course, before.keys() - now.keys()):
            tasks = subject.by_key if (subject := own_subject(db, course)) else {}
            titles = [quoted(tasks[key].title if key in tasks else before[key]) for key in gone]
            added = [name for key, name in now.items() if key not in before]
            new, old = added[0] if len(added) == 1 else "new_name", gone[0].partition("/")[2]
            raise RiverError(Message("server.worked_on_is_gone", titles=titles, new=new, old=old))
    return {name: now[key] for key, name in before.items() if key in now}


def _names_in_draft(course: StoredCourse) -> dict[str, str]:
    """One that cannot be read so far must not stand in the way of its own mending."""
    with unpacked(course.draft) as folder, suppress(RiverError):
        return _names_by_key(folder)
    return {}


def _names_by_key(folder: Path) -> dict[str, str]:
    """Of a folder's own exercises, by the keys of their work. The course need not be sound."""
    names, data = exercise_files(FolderFiles(folder)), read_data(file := folder / COURSE_FILE)
    with errors_in(file):
        old_names = read_old_names(table := FolderTable(data, FILE_KEYS), names)
    return {f"{table.text('id')}/{old_names.get(name, name)}": name for name in names}


def _worked_on(db: Session, course: StoredCourse, keys: Collection[str]) -> list[str]:
    classes = sql.select(ClassCourse.class_id).filter_by(course_id=course.id)
    query = sql.select(StoredWork.key).join(PupilAccount).where(PupilAccount.class_id.in_(classes))
    return sorted(db.scalars(query.where(StoredWork.key.in_(keys)).distinct()))
