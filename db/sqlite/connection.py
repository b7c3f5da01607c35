"""Connecting to one SQLite file, and saying plainly why that failed."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from engine.errors import VeladaError

PATIENCE = 3  # seconds to wait for another writer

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
_OS_CAUSES = {errno.ENOSPC: "db_full", errno.EROFS: "db_read_only", errno.EACCES: "db_read_only"}


def connect(path: Path) -> sqlite3.Connection:
    """Open an existing file. One that has gone is an error, not a fresh empty database."""
    # SQLite wants file:////host/share for a Windows share, where pathlib writes file://host/share.
    place = path.absolute().as_uri().removeprefix("file://")
    uri = f"file://{place}" if place.startswith("/") else f"file:////{place}"
    return sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=PATIENCE, isolation_level=None)


def engine_for(path: Path) -> Engine:
    # No pool and no WAL: between steps the data is one closed file, safe to copy or replace.
    engine = create_engine("sqlite://", creator=lambda: _prepared(connect(path)), poolclass=NullPool)
    # A writer takes its lock before it reads, so two taps cannot both pass the stale check.
    event.listen(
        engine, "begin", lambda c: c.exec_driver_sql(c.get_execution_options().get("begin", "BEGIN"))
    )
    return engine


def writing(engine: Engine) -> Engine:
    return engine.execution_options(begin="BEGIN IMMEDIATE")


def _prepared(connection: sqlite3.Connection) -> sqlite3.Connection:
    try:
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn the faults of a disk or a file into refusals. Our own mistakes still raise as they are."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        key = _CAUSES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
        if str(cause).startswith(("no such table", "no such column", "Could not decode")):
            key = "db_damaged"
        if key is None:
            raise
        raise VeladaError(key, path=path) from error
    except OSError as error:
        raise VeladaError(_OS_CAUSES.get(error.errno or 0, "db_unreachable"), path=path) from error
