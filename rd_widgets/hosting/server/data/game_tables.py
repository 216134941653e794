"""The tables that hold games across machines. A change here needs a migration."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rd_widgets.hosting.server.data.tables import (
    PupilAccount,
    Stored,
    TeacherAccount,
    new_id,
    owned_by,
)


class TableSeat(Stored):
    """It is held by a pupil, a teacher, a guest or nobody. A deleted account leaves it empty."""

    __tablename__ = "game_seats"

    table_id: Mapped[str] = owned_by("game_tables", primary_key=True)
    colour: Mapped[str] = mapped_column(primary_key=True)
    place: Mapped[int]  # clockwise
    pupil_id: Mapped[str | None] = mapped_column(
        ForeignKey("pupils.id", ondelete="SET NULL"), index=True
    )
    teacher_id: Mapped[str | None] = mapped_column(
        ForeignKey("teachers.id", ondelete="SET NULL"), index=True
    )
    guest: Mapped[str | None]  # a digest of their key
    is_bot: Mapped[bool] = mapped_column(default=False)
    seen_at: Mapped[float] = mapped_column(default=0)

    pupil: Mapped[PupilAccount | None] = relationship(lazy="joined", viewonly=True)
    teacher: Mapped[TeacherAccount | None] = relationship(lazy="joined", viewonly=True)

    @property
    def holder(self) -> str | None:
        return self.pupil_id or self.teacher_id or self.guest

    @property
    def name(self) -> str:
        return account.name if (account := self.pupil or self.teacher) else ""


class GameTable(Stored):
    """Whatever changes a game or its seats locks this row first."""

    __tablename__ = "game_tables"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)  # all that lets a guest in
    class_id: Mapped[str | None] = owned_by("classes", index=True)  # None at a table for guests
    number: Mapped[int]
    bot: Mapped[str]  # the built-in one that plays any of its seats
    revision: Mapped[int] = mapped_column(default=1)  # rises with anything that others can see
    game: Mapped[int] = mapped_column(default=1)
    stage: Mapped[str]
    saved: Mapped[str]  # a saved game with a person in every seat. It has all the secrets.

    # So that nobody need replay the game to know who holds it up.
    waiting_for: Mapped[list[str]] = mapped_column(default=list)
    waiting_since: Mapped[float] = mapped_column(default=0)
    bots_asked_at: Mapped[float] = mapped_column(default=0)

    minute: Mapped[int] = mapped_column(default=0)  # in which a seat last changed
    seat_changes: Mapped[int] = mapped_column(default=0)  # in that minute

    seats: Mapped[list[TableSeat]] = relationship(order_by=TableSeat.place, passive_deletes=True)
