"""Connecting to one SQLite file, and saying plainly why that failed."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from sqlalchemy import Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from db.sqlite import checksums
from db.sqlite.folder import has_backups
from engine.errors import VeladaError

PATIENCE = 8  # seconds to wait for another writer

_CAUSES = {
    sqlite3.SQLITE_BUSY: "db_locked",
    sqlite3.SQLITE_LOCKED: "db_locked",
    sqlite3.SQLITE_READONLY: "db_read_only",
    sqlite3.SQLITE_PERM: "db_read_only",
    sqlite3.SQLITE_FULL: "db_full",
    sqlite3.SQLITE_CORRUPT: "db_damaged",
    sqlite3.SQLITE_NOTADB: "db_damaged",
    sqlite3.SQLITE_CANTOPEN: "db_unreachable",
    sqlite3.SQLITE_IOERR: "db_unreachable",
}
# Damage that SQLite reports as a plain error.
_SYMPTOMS = (
    "no such table",
    "no such column",
    "has no column",
    "Could not decode",
    "unsupported file format",
    "invalid fts5 file format",
    "vtable constructor failed",
)
_OS_CAUSES = {errno.ENOSPC: "db_full", errno.EROFS: "db_read_only", errno.EACCES: "db_read_only"}


def connect(path: Path, patience: float | None = None) -> sqlite3.Connection:
    """Open an existing file. One that has gone is an error, not a fresh empty database."""
    # SQLite wants file:////host/share for a Windows share, where pathlib writes file://host/share.
    place = path.absolute().as_uri().removeprefix("file://")
    uri = f"file://{place}" if place.startswith("/") else f"file:////{place}"
    timeout = PATIENCE if patience is None else patience
    connection = _with_crc(sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=timeout, isolation_level=None))
    try:
        # A commit is the deletion of its journal, and only EXTRA makes that outlast a power cut.
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA fullfsync=ON; PRAGMA synchronous=EXTRA")
    except BaseException:
        connection.close()
        raise
    return connection


def temporary() -> sqlite3.Connection:
    """An empty database that is gone once it is closed."""
    return _with_crc(sqlite3.connect("", isolation_level=None))


def _with_crc(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.create_function("crc32", 1, crc32, deterministic=True)
    return connection


def driver(connection: Connection) -> sqlite3.Connection:
    """The same connection and transaction, without SQLAlchemy. What it writes gets no checksum."""
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def write_plainly(connection: Connection, statement: str, rows: Iterable[Sequence[Any]]) -> None:
    """A write that keeps the checksums right, but skips the rest of SQLAlchemy's work."""
    cursor = driver(connection).cursor()
    checksums.track(connection, cursor, statement)
    cursor.executemany(statement, rows)


def engine_for(path: Path) -> Engine:
    # No pool and no WAL: between steps the data is one closed file, safe to copy or replace.
    engine = create_engine("sqlite://", creator=lambda: connect(path), poolclass=NullPool)
    # A writer takes its lock before it reads, so two taps cannot both pass the stale check.
    event.listen(
        engine, "begin", lambda c: driver(c).execute(c.get_execution_options().get("begin", "BEGIN"))
    )
    return engine


def writing(engine: Engine) -> Engine:
    return engine.execution_options(begin="BEGIN IMMEDIATE")


def with_checksums(engine: Engine) -> Engine:
    event.listen(engine, "before_cursor_execute", checksums.track)
    return engine


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """One consistent state, in one transaction."""

    def give_up_if_locked(status: int, *_: int) -> None:
        # Python would try again for ever, though the connection has already waited.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error

    source.backup(target, progress=give_up_if_locked)


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn the faults of a disk or a file into refusals. Our own mistakes still raise as they are."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        if key := _cause(error.orig if isinstance(error, DBAPIError) else error, path):
            raise VeladaError(key, path=path) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's own message, quoting a damaged schema
        raise VeladaError("db_damaged", path=path) from error
    except OSError as error:
        raise VeladaError(_OS_CAUSES.get(error.errno or 0, "db_unreachable"), path=path) from error


def _cause(error: BaseException | None, path: Path) -> str | None:
    key = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if key is None and any(symptom in str(error) for symptom in _SYMPTOMS):
        return "db_damaged"
    with suppress(OSError):
        if key == "db_unreachable" and not path.exists() and has_backups(path.parent):
            return "db_missing"
        if key == "db_read_only" and header(path)[18:19] > b"\2":  # a write format that does not exist
            return "db_damaged"
    return key


def header(path: Path) -> bytes:
    """Never of a database that this process is writing: closing a file drops SQLite's locks on it."""
    with path.open("rb") as file:
        return file.read(100)
