"""A teacher's classes and their pupils."""

from dataclasses import dataclass
from typing import Annotated

import sqlalchemy as sql
from fastapi import APIRouter, Request, Response
from pydantic import Field

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.hosting.server import rosters
from rd_widgets.hosting.server.access import (
    ID_PATTERN,
    AnyTeacher,
    OwnClass,
    OwnPupil,
    ThisSchool,
    class_of,
    classes_of,
)
from rd_widgets.hosting.server.addresses import ClassLink, class_link
from rd_widgets.hosting.server.api.bodies import (
    TAKES_A_FILE,
    CallBody,
    CommentChange,
    GroupName,
    OneLine,
    Title,
    Upload,
)
from rd_widgets.hosting.server.api.downloads import GIVES_A_FILE, download
from rd_widgets.hosting.server.class_export import class_zip
from rd_widgets.hosting.server.data.tables import (
    ClassTeacher,
    PupilAccount,
    SchoolClass,
    StoredWork,
)
from rd_widgets.hosting.server.marking_queue import mark_again_where, wait_until_marked
from rd_widgets.hosting.server.rosters import SignInCard
from rd_widgets.teaching.marking.roster import RosterEntry, roster_in
from rd_widgets.teaching.marking.saved_slips import pupils_language

routes = APIRouter(prefix="/api")

_MOST_ACCOUNTS = 10


class ListedPupil(CallBody):
    name: OneLine
    group: GroupName = ""
    accounts: Annotated[tuple[OneLine, ...], Field(max_length=_MOST_ACCOUNTS)] = ()
    other_names: Annotated[tuple[OneLine, ...], Field(max_length=_MOST_ACCOUNTS)] = ()


class NewPupils(CallBody):
    pupils: tuple[OneLine | ListedPupil, ...] = ()

    def entries(self) -> list[RosterEntry]:
        return [
            RosterEntry(each)
            if isinstance(each, str)
            else RosterEntry(each.name, each.group, each.accounts, each.other_names)
            for each in self.pupils
        ]


def checked_title(title: str) -> str:
    if not title:
        raise RiverError(Message("server.no_title"))
    return title


class ClassChanges(CallBody):
    """What is left out stays as it is. An empty `language` leaves it to each pupil."""

    title: Title | None = None
    language: OneLine | None = None

    def columns(self) -> dict[str, str]:
        """Raises `RiverError`."""
        columns = {} if self.title is None else {"title": checked_title(self.title)}
        if self.language is not None:
            columns["language"] = self.language and pupils_language(self.language).code
        return columns


class NewClass(ClassChanges, NewPupils):
    title: Title


class PupilChanges(CommentChange):
    """What is left out stays as it is."""

    name: OneLine | None = None
    group: GroupName | None = None
    class_id: Annotated[str, Field(pattern=ID_PATTERN)] | None = None
    lower_hand: bool = False


@dataclass(frozen=True)
class NamedRow:
    id: str
    name: str


@dataclass(frozen=True)
class ClassList(ClassLink):
    pupils: list[NamedRow]


@dataclass(frozen=True)
class ClassCards(ClassLink):
    pupils: list[SignInCard]
    notes: list[str]


@dataclass(frozen=True)
class ReadRoster:
    pupils: list[ListedPupil]
    notes: list[str]


@routes.post("/rosters", openapi_extra=TAKES_A_FILE)
def read_roster(_: AnyTeacher, content: Upload, pasted: bool = False) -> ReadRoster:
    """The pupils in a class list. Nothing is stored."""
    entries, notes = (rosters.pasted_roster if pasted else roster_in)(content)
    pupils = [
        ListedPupil.model_construct(
            name=each.name,
            group=each.group,
            accounts=each.accounts[:_MOST_ACCOUNTS],
            other_names=each.other_names[:_MOST_ACCOUNTS],
        )
        for each in entries
    ]
    return ReadRoster(pupils, list(map(str, notes)))


@routes.get("/classes")
def list_classes(school: ThisSchool, teacher: AnyTeacher) -> list[NamedRow]:
    with school.database.reading() as db:
        return [NamedRow(each.id, each.title) for each in db.scalars(classes_of(teacher))]


@routes.post("/classes")
def make_class(
    school: ThisSchool, request: Request, teacher: AnyTeacher, body: NewClass
) -> ClassCards:
    made = SchoolClass(**body.columns())
    secrets = rosters.new_secrets(len(body.pupils), school.salt)
    with school.database.writing() as db:
        db.add(made)
        db.flush()
        db.add(ClassTeacher(class_id=made.id, teacher_id=teacher.id))
        cards, _ = rosters.add_pupils(db, made.id, body.entries(), secrets)
    return ClassCards(**vars(class_link(school, request, made)), pupils=cards, notes=[])


@routes.get("/classes/{class_id}")
def get_class(school: ThisSchool, request: Request, own: OwnClass) -> ClassList:
    with school.database.reading() as db:
        pupils = [NamedRow(each.id, each.name) for each in rosters.pupils_of(db, own.id)]
    return ClassList(**vars(class_link(school, request, own)), pupils=pupils)


@routes.patch("/classes/{class_id}", status_code=204)
def change_class(school: ThisSchool, own: OwnClass, body: ClassChanges) -> None:
    if not (columns := body.columns()):
        return
    with school.database.writing() as db:
        db.execute(sql.update(SchoolClass).filter_by(id=own.id).values(columns))
        rosters.tell_pupils(db, [own.id])


@routes.delete("/classes/{class_id}", status_code=204)
def delete_class(school: ThisSchool, own: OwnClass) -> None:
    with school.database.writing() as db:
        db.execute(sql.delete(SchoolClass).filter_by(id=own.id))
    school.database.erase_deleted()


@routes.get("/classes/{class_id}/export.zip", **GIVES_A_FILE)
def export_class(school: ThisSchool, own: OwnClass) -> Response:
    wait_until_marked(school.database, own.id)
    with school.database.reading() as db:
        return download(f"{own.title}.zip", class_zip(db, own))


@routes.post("/classes/{class_id}/pupils")
def add_pupils(school: ThisSchool, request: Request, own: OwnClass, body: NewPupils) -> ClassCards:
    if not body.pupils:
        raise RiverError(Message("server.no_pupils"))
    secrets = rosters.new_secrets(len(body.pupils), school.salt)
    with school.database.writing() as db:
        cards, notes = rosters.add_pupils(db, own.id, body.entries(), secrets)
    return ClassCards(
        **vars(class_link(school, request, own)), pupils=cards, notes=[*map(str, notes)]
    )


@routes.post("/classes/{class_id}/secrets")
def reset_all_secrets(school: ThisSchool, request: Request, own: OwnClass) -> ClassCards:
    with school.database.reading() as db:
        ids = [pupil.id for pupil in rosters.pupils_of(db, own.id)]
    return _new_cards(school, request, own, ids)


@routes.post("/pupils/{pupil_id}/secret")
def reset_secret(
    school: ThisSchool, request: Request, teacher: AnyTeacher, pupil: OwnPupil
) -> ClassCards:
    with school.database.reading() as db:
        own = class_of(db, teacher, pupil.class_id)
    return _new_cards(school, request, own, [pupil.id])


@routes.patch("/pupils/{pupil_id}", status_code=204)
def change_pupil(
    school: ThisSchool,
    teacher: AnyTeacher,
    own: OwnPupil,
    body: PupilChanges,
    replace: bool = False,
) -> None:
    with school.database.writing() as db:
        pupil = rosters.locked_pupil(db, own.id)
        class_id = class_of(db, teacher, body.class_id or pupil.class_id).id
        if class_id != pupil.class_id:  # which may have other courses
            mark_again_where(db, StoredWork.pupil_id == pupil.id)
        if body.name is not None or class_id != pupil.class_id:
            rosters.place_pupil(db, pupil, class_id, pupil.name if body.name is None else body.name)
        pupil.group = pupil.group if body.group is None else body.group
        pupil.comment = body.comment_after(pupil.comment, replace)
        pupil.hand_raised_at = None if body.lower_hand else pupil.hand_raised_at
        pupil.revision += 1


@routes.delete("/pupils/{pupil_id}", status_code=204)
def delete_pupil(school: ThisSchool, pupil: OwnPupil) -> None:
    with school.database.writing() as db:
        db.execute(sql.delete(PupilAccount).filter_by(id=pupil.id))
    school.database.erase_deleted()


def _new_cards(
    school: ThisSchool, request: Request, own: SchoolClass, ids: list[str]
) -> ClassCards:
    secrets = rosters.new_secrets(len(ids), school.salt)
    with school.database.writing() as db:
        pupils = [rosters.locked_pupil(db, id) for id in ids]
        cards = [rosters.give_card(db, *pair) for pair in zip(pupils, secrets, strict=True)]
    return ClassCards(**vars(class_link(school, request, own)), pupils=cards, notes=[])
