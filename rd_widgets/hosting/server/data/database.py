"""Opening the database, and transactions. What one has committed is on the disk."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sql
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.orm import Session

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import one_line

DATABASE_FILE = "classes.sqlite"

_CONNECTIONS = 12
_PATIENCE = 20  # seconds
_UPGRADE_LOCK = 0x7264  # any number, as long as every server uses the same
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Database:
    """SQLite in `folder`, or the PostgreSQL at `url`. Raises `RiverError`."""

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.engine = _postgresql(url) if url else _sqlite(folder / DATABASE_FILE)
        self._is_sqlite = not url
        # SQLite makes a second writer sleep and try again, which is slower than taking turns.
        self._turn: AbstractContextManager[object] = nullcontext() if url else threading.Lock()
        try:
            self._upgrade()
        except sql.exc.DBAPIError as error:
            raise RiverError(Message("server.no_database", cause=cause_of(error))) from None
        except CommandError:
            raise RiverError(Message("server.newer_database")) from None

    def reading(self) -> Session:
        """For a `with`. What it has loaded can still be read afterwards."""
        return Session(self.engine)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All of it is committed, or none. Keep it short, and never put one inside another."""
        with self._turn, Session(self.engine, expire_on_commit=False) as db, db.begin():
            if self._is_sqlite:
                db.execute(sql.text("BEGIN IMMEDIATE"))
            yield db

    def erase_deleted(self) -> None:
        """SQLite's log would keep deleted rows until they happened to be written over."""
        if self._is_sqlite:
            with self._turn, self.engine.connect() as connection:
                connection.execute(sql.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def close(self) -> None:
        self.engine.dispose()

    def _upgrade(self) -> None:
        with self.writing() as db:
            if not self._is_sqlite:  # two servers may start at once
                db.execute(sql.select(sql.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
            command.upgrade(migrations_on(db.connection()), "head")


def migrations_on(connection: sql.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", f"{__package__}:migrations")
    return config


def cause_of(error: sql.exc.DBAPIError) -> str:
    """The database's own words, without the statement, which may hold pupils' work."""
    return one_line(str(error.orig).partition("\n")[0])


def back_up(folder: Path, copy: Path) -> None:
    """Copy a folder's database, even while it is in use. Raises `RiverError`."""
    if not (source := folder / DATABASE_FILE).is_file():
        raise RiverError(Message("server.nothing_to_back_up", folder=folder))
    try:
        copy.touch(0o600, exist_ok=False)
        with closing(sqlite3.connect(source, timeout=_PATIENCE)) as database:
            database.execute("VACUUM INTO ?", [str(copy)])
    except FileExistsError:
        raise RiverError(Message("file.in_the_way", path=copy)) from None
    except OSError as error:
        raise _unwritable(copy, error) from None
    except sqlite3.Error as error:
        copy.unlink()
        raise RiverError(Message("server.no_database", cause=str(error))) from None


def _sqlite(path: Path) -> sql.Engine:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # other users of the computer may be pupils
        _drop_foreign_log(path)
    except OSError as error:
        raise _unwritable(path, error) from None
    url = sql.URL.create("sqlite", database=str(path))
    engine = _engine(url, connect_args={"timeout": _PATIENCE})

    @sql.event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _drop_foreign_log(path: Path) -> None:
    """A backup that was copied over a crashed database would be mixed with that one's log."""
    if (log := Path(f"{path}-wal")).exists() and _is_a_backup(path):
        log.replace(f"{path}-wal.replaced")


def _is_a_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(19)[18:] == b"\1"  # SQLite's header has a 2 there once it keeps a log


def _postgresql(written: str) -> sql.Engine:
    try:
        url = sql.make_url(written)
    except (sql.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise RiverError(Message("server.bad_database_url"))
    url = url.set(drivername="postgresql+psycopg")
    return _engine(url, connect_args={"connect_timeout": _PATIENCE}, pool_pre_ping=True)


def _engine(url: sql.URL, **options: object) -> sql.Engine:
    return sql.create_engine(
        url, pool_size=_CONNECTIONS, pool_timeout=_PATIENCE, hide_parameters=True, **options
    )


def _unwritable(path: Path, error: OSError) -> RiverError:
    cause = (error.strerror or str(error)).lower()
    return RiverError(Message("file.unwritable", path=path, cause=cause))
