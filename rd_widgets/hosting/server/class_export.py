"""All that the server has of a class, as a zip that `rd-widgets grade` can mark again."""

import json
from collections.abc import Iterator, Sequence
from datetime import date

import sqlalchemy as sql
from sqlalchemy.orm import Session, undefer

from rd_widgets.common.files import zipped
from rd_widgets.hosting.server.assignments import set_to_class
from rd_widgets.hosting.server.closed_tests.results import results_csv
from rd_widgets.hosting.server.course_zips import packed, unpacked
from rd_widgets.hosting.server.data.contests import ClassContest, ContestEntry, ContestRiver
from rd_widgets.hosting.server.data.tables import ClosedTest, PupilAccount, PupilFile, SchoolClass
from rd_widgets.hosting.server.markbooks import markbook, subjects_in_use
from rd_widgets.hosting.server.rosters import pupils_of
from rd_widgets.hosting.server.subjects import courses_set_to
from rd_widgets.hosting.server.work import progress_of, rows_of
from rd_widgets.learning.work.formats import to_json
from rd_widgets.learning.work.places import FILE_NAME
from rd_widgets.teaching.marking import cells
from rd_widgets.teaching.marking.handed_files import safe_path
from rd_widgets.teaching.marking.saved_slips import safe_stem
from rd_widgets.teaching.marking.spreadsheet import csv_file


def class_zip(db: Session, school_class: SchoolClass) -> bytes:
    pupils = pupils_of(db, school_class.id)
    files = {"class.csv": _roster(pupils), "set-work.json": _set_work(db, school_class)}
    for pupil in pupils:
        files |= _pupils_files(db, pupil)
    for subject in subjects_in_use(db, school_class.id):
        book, stem = markbook(db, school_class, pupils, subject), safe_stem(subject.name)
        files[f"marks/{stem}.csv"] = book.to_csv().encode()
        files[f"marks/{stem}.html"] = book.to_html().encode()
    for test in db.scalars(sql.select(ClosedTest).filter_by(class_id=school_class.id)):
        files[f"tests/{safe_stem(test.title)} {test.id}.csv"] = results_csv(db, test)
    for contest in db.scalars(sql.select(ClassContest).filter_by(class_id=school_class.id)):
        files[f"contests/{safe_stem(contest.title)} {contest.id}.csv"] = _entries(db, contest)
    for course in courses_set_to(db, school_class.id):
        with unpacked(course.published or course.draft) as folder:
            files[f"courses/{safe_stem(course.name)}.zip"] = packed(folder, safe_stem(course.name))
    return zipped(safe_stem(school_class.title), files)


def _roster(pupils: Sequence[PupilAccount]) -> bytes:
    rows = [(cells.PUPIL, cells.GROUP, "ID"), *((p.name, p.group, p.id) for p in pupils)]
    return csv_file(rows)


def _entries(db: Session, contest: ClassContest) -> bytes:
    """Each program and each river, beside its pupil's name."""
    programs = db.scalars(sql.select(ContestEntry).filter_by(contest_id=contest.id))
    rows = [(each.pupil.name, each.text) for each in programs]
    rivers = db.scalars(sql.select(ContestRiver).filter_by(contest_id=contest.id))
    rows += [(each.pupil.name, each.picture) for each in rivers]
    return csv_file([(cells.PUPIL, contest.name), *sorted(rows)])


def _set_work(db: Session, school_class: SchoolClass) -> bytes:
    listed = [
        {
            "title": each.title,
            "course": each.subject.name,
            "group": each.assignment.group,
            "due": each.assignment.due,
            "exercises": [task.name for task in each.tasks],
        }
        for each in set_to_class(db, school_class.id)
    ]
    return json.dumps(listed, indent=2, default=date.isoformat).encode()


def _pupils_files(db: Session, pupil: PupilAccount) -> Iterator[tuple[str, bytes]]:
    # A name may lose the signs that tell it from another's, so the id says whose the work is.
    folder = f"{safe_stem(pupil.name)}/[{pupil.id}]"
    progress = progress_of(pupil, db.scalars(rows_of(pupil)))
    if progress.has_work:
        yield f"work/{folder}/{FILE_NAME}", to_json(progress).encode()
    own = sql.select(PupilFile).filter_by(pupil_id=pupil.id).options(undefer("*"))
    for file in db.scalars(own):
        yield f"files/{folder}/{safe_path(file.path)}", file.content
