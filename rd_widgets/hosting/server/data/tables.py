"""The tables. A change here needs a migration. Times are seconds since 1970, by the server."""

import secrets
from datetime import date
from enum import IntEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, Double, ForeignKey, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from rd_widgets.hosting.exchange import PAPER_PREFIX
from rd_widgets.teaching.marking.roster import RosterEntry

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # a class's id is typed, so none looks like another


def new_id(length: int = 12) -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(length))


def owned_by(table: str, **options: Any) -> Mapped[Any]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


class Stored(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        list[str]: JSON,
        list[int]: JSON,
        dict[str, str]: JSON,
    }


class Installation(Stored):
    """Its one row."""

    __tablename__ = "installation"

    salt: Mapped[bytes] = mapped_column(primary_key=True)  # for the pupils' secrets
    first_teacher_id: Mapped[str] = mapped_column(ForeignKey("teachers.id"))


class TeacherAccount(Stored):
    __tablename__ = "teachers"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]


class SchoolClass(Stored):
    __tablename__ = "classes"

    id: Mapped[str] = mapped_column(primary_key=True, default=lambda: new_id(8))
    title: Mapped[str]
    language: Mapped[str] = mapped_column(default="", server_default="")  # a code, or none


class ClassTeacher(Stored):
    __tablename__ = "class_teachers"

    class_id: Mapped[str] = owned_by("classes", primary_key=True)
    teacher_id: Mapped[str] = owned_by("teachers", primary_key=True)


class PupilAccount(Stored):
    """Whatever changes a pupil's work locks this row first."""

    __tablename__ = "pupils"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    class_id: Mapped[str] = owned_by("classes", index=True)
    place: Mapped[int]  # in the class's list
    # Their card has the link of one of these.
    former_classes: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    roster_name: Mapped[str]
    suffix: Mapped[str] = mapped_column(default="")  # tells namesakes apart
    group: Mapped[str] = mapped_column(default="")
    accounts: Mapped[list[str]] = mapped_column(default=list)  # on the school's platform
    other_names: Mapped[list[str]] = mapped_column(default=list)
    secret_digest: Mapped[str] = mapped_column(unique=True)
    comment: Mapped[str] = mapped_column(default="")
    names_in_work: Mapped[list[str]] = mapped_column(default=list)  # that are not the pupil's

    revision: Mapped[int] = mapped_column(default=1)  # rises with anything that they must be told
    work_revisions: Mapped[int] = mapped_column(default=0, server_default="0")  # among those
    open_key: Mapped[str] = mapped_column(default="")  # of the exercise that they are at
    seen_at: Mapped[float] = mapped_column(default=0)
    active_at: Mapped[float] = mapped_column(default=0)
    hand_raised_at: Mapped[float | None]
    minute: Mapped[int] = mapped_column(default=0)  # in which they last sent anything
    sendings: Mapped[int] = mapped_column(default=0)  # in that minute

    @property
    def name(self) -> str:
        return self.entry.row_name

    @property
    def class_revision(self) -> int:
        """It rises with anything but their own work and its marks, which is most of their news."""
        return self.revision - self.work_revisions

    def note_work_changed(self) -> int:
        """Gives the new revision."""
        self.revision, self.work_revisions = self.revision + 1, self.work_revisions + 1
        return self.revision

    @property
    def entry(self) -> RosterEntry:
        accounts, others = tuple(self.accounts), tuple(self.other_names)
        return RosterEntry(self.roster_name, self.group, accounts, others, self.suffix)


class AccessToken(Stored):
    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    teacher_id: Mapped[str | None] = owned_by("teachers", index=True)
    pupil_id: Mapped[str | None] = owned_by("pupils", index=True)
    expires_at: Mapped[float | None]  # a teacher's link lasts until it is replaced


class WrongGuesses(Stored):
    """The wrong secrets that have lately come from one address."""

    __tablename__ = "wrong_guesses"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    source: Mapped[str] = mapped_column(index=True)  # a digest
    count: Mapped[int]
    last_at: Mapped[float]


class Lane(IntEnum):
    """Which queue an answer waits in."""

    LIVE = 0  # a pupil has just run it
    BULK = 1
    SLOW = 2  # it needs more than a moment, so it must not hold the others up


class StoredWork(Stored):
    """One pupil's work on one exercise or puzzle, what marking found, and what the teacher said."""

    __tablename__ = "work"

    pupil_id: Mapped[str] = owned_by("pupils", primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes] = mapped_column(deferred=True)  # a progress file with nothing else in it
    revision: Mapped[int]  # the pupil's, when anything here last changed
    arrived_at: Mapped[float | None]  # of the latest run or draft

    # The queue. Work needs marking while it is `due_at` some time.
    due_at: Mapped[float | None] = mapped_column(index=True)
    lane: Mapped[int] = mapped_column(default=Lane.BULK)
    requests: Mapped[int] = mapped_column(default=0)  # rises whenever it is put in the queue
    claimed_until: Mapped[float] = mapped_column(default=0)

    # Marks are in the form of `stored_marks.py`, and can always be made again.
    version: Mapped[str] = mapped_column(default="")  # of the exercise, when it was marked
    mark: Mapped[str] = mapped_column(default="")
    run_mark: Mapped[str] = mapped_column(default="")  # of the latest run alone
    notes: Mapped[list[str]] = mapped_column(default=list)
    text_marks: Mapped[dict[str, str]] = mapped_column(default=dict, deferred=True)  # by digest
    passed_at: Mapped[float | None]  # when the first answer that passed arrived

    comment: Mapped[str] = mapped_column(default="")
    score: Mapped[int | None]  # the teacher's, in place of marking's
    scored_answer: Mapped[str] = mapped_column(default="")  # a digest of what it was meant for


class PupilFile(Stored):
    """A notebook or other file from the pupil's browser."""

    __tablename__ = "pupil_files"

    pupil_id: Mapped[str] = owned_by("pupils", primary_key=True)
    path: Mapped[str] = mapped_column(primary_key=True)
    digest: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)


class StoredCourse(Stored):
    """A teacher's course folder. Pupils and marking have the last `draft` that had no fault."""

    __tablename__ = "courses"
    __table_args__ = (UniqueConstraint("teacher_id", "name"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    teacher_id: Mapped[str | None] = owned_by("teachers")  # None if only its classes keep it
    name: Mapped[str]  # the `id` in its course.toml
    title: Mapped[str]
    revision: Mapped[int] = mapped_column(default=0)
    draft: Mapped[bytes] = mapped_column(deferred=True)  # these four are zips
    replaced: Mapped[bytes | None] = mapped_column(deferred=True)  # the draft before the last zip
    published: Mapped[bytes | None] = mapped_column(deferred=True)
    pupils_copy: Mapped[bytes | None] = mapped_column(deferred=True)
    edition: Mapped[str] = mapped_column(default="")  # a digest of `published`
    fault: Mapped[str] = mapped_column(default="")  # why the draft is not published
    warnings: Mapped[list[str]] = mapped_column(default=list)


class ClassCourse(Stored):
    """A teacher's course that a class has been set. Work is kept under its name alone."""

    __tablename__ = "class_courses"

    class_id: Mapped[str] = owned_by("classes", primary_key=True)
    course_id: Mapped[str] = owned_by("courses", primary_key=True)


class Assignment(Stored):
    __tablename__ = "assignments"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    class_id: Mapped[str] = owned_by("classes", index=True)
    course: Mapped[str]  # its name
    title: Mapped[str]  # or "" if the teacher typed none
    lessons: Mapped[list[int]]  # whatever is in them, now or later
    names: Mapped[list[str]]
    group: Mapped[str]  # or "" for everybody
    due: Mapped[date | None]
    made_at: Mapped[float]


class ClosedTest(Stored):
    """Its answers are `StoredWork`, under its `paper_name`."""

    __tablename__ = "tests"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    class_id: Mapped[str] = owned_by("classes", index=True)
    title: Mapped[str]
    course: Mapped[str]  # its name
    names: Mapped[list[str]]
    group: Mapped[str] = mapped_column(default="")
    resit_of: Mapped[str | None]  # a resit is only for those who have a desk
    seed: Mapped[str]  # of the papers. It never leaves the server.

    # A teacher's course, as it was published.
    course_id: Mapped[str | None] = mapped_column(ForeignKey("courses.id", ondelete="SET NULL"))
    edition: Mapped[str] = mapped_column(default="")
    content: Mapped[bytes | None] = mapped_column(deferred=True)

    made_at: Mapped[float]
    opened_at: Mapped[float | None]
    closed_at: Mapped[float | None]
    is_released: Mapped[bool] = mapped_column(default=False)

    @property
    def paper_name(self) -> str:
        return f"{PAPER_PREFIX}{self.id}"

    @property
    def stage(self) -> str:
        if self.is_released:
            return "released"
        return "closed" if self.closed_at else "open" if self.opened_at else "new"


class TestDesk(Stored):
    """What is particular to one pupil in one test."""

    __tablename__ = "test_desks"

    test_id: Mapped[str] = owned_by("tests", primary_key=True)
    pupil_id: Mapped[str] = owned_by("pupils", primary_key=True, index=True)
    extra_minutes: Mapped[int]
    begun_at: Mapped[float | None]
    late_work: Mapped[bytes | None] = mapped_column(deferred=True)  # a progress file
    late_at: Mapped[float | None]
