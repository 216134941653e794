"""The tables that hold contests. A change here needs a migration."""

from sqlalchemy.orm import Mapped, mapped_column, relationship

from rd_widgets.hosting.server.data.tables import PupilAccount, Stored, new_id, owned_by


class ClassContest(Stored):
    """Whatever changes a contest, or anything in it, locks this row first."""

    __tablename__ = "contests"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    class_id: Mapped[str] = owned_by("classes", index=True)
    kind: Mapped[str]
    course: Mapped[str]  # its name
    name: Mapped[str]  # the first that its exercise had
    title: Mapped[str]
    basis: Mapped[str]  # a digest of the exercise, as it was when the results were worked out
    made_at: Mapped[float]
    is_over: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=1)  # rises with any change

    due_at: Mapped[float | None] = mapped_column(index=True)  # since when it has needed a marker
    claimed_until: Mapped[float] = mapped_column(default=0)


class ContestEntry(Stored):
    """A pupil's program. It stays in until they offer another that passes."""

    __tablename__ = "contest_entries"

    contest_id: Mapped[str] = owned_by("contests", primary_key=True)
    pupil_id: Mapped[str] = owned_by("pupils", primary_key=True, index=True)
    text: Mapped[str] = mapped_column(default="")
    offered: Mapped[str] = mapped_column(default="")
    refusal: Mapped[str] = mapped_column(default="")
    forfeit: Mapped[str] = mapped_column(default="")
    # For each river that `text` has been tried on: its mistake there, or "".
    outcomes: Mapped[dict[str, str]] = mapped_column(default=dict)

    pupil: Mapped[PupilAccount] = relationship(lazy="joined", viewonly=True)


class ContestRiver(Stored):
    __tablename__ = "contest_rivers"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    contest_id: Mapped[str] = owned_by("contests", index=True)
    pupil_id: Mapped[str] = owned_by("pupils", index=True)
    picture: Mapped[str]
    made_at: Mapped[float]
    counts: Mapped[bool | None]
    expected: Mapped[str] = mapped_column(default="")

    pupil: Mapped[PupilAccount] = relationship(lazy="joined", viewonly=True)


class Sinking(Stored):
    """The first time that a river sank a pupil's program. Mending the program leaves it here."""

    __tablename__ = "contest_sinkings"

    river_id: Mapped[str] = owned_by("contest_rivers", primary_key=True)
    pupil_id: Mapped[str] = owned_by("pupils", primary_key=True, index=True)
    mistake: Mapped[str]
    commands: Mapped[list[str]]


class BotGame(Stored):
    """Two pupils' bots play two games, in which each begins once."""

    __tablename__ = "contest_games"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    contest_id: Mapped[str] = owned_by("contests", index=True)
    first_id: Mapped[str] = owned_by("pupils", index=True)
    second_id: Mapped[str] = owned_by("pupils", index=True)
    winner_id: Mapped[str | None]
    saved: Mapped[str] = mapped_column(deferred=True)
