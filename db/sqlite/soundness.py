"""Whether a database file is whole. What its games mean is the doctor's business."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Boolean, Column, Date, Integer, Table

from db.sqlite import checksums
from db.sqlite.checksums import Group
from db.sqlite.connection import connect, copy, plain_errors, temporary
from db.sqlite.tables import GameRow
from engine.errors import VeladaError

UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)  # a damaged length can be any size


def is_sound(file: Path) -> bool:
    """The one test for making a backup and for restoring it, so that every backup made restores."""
    try:
        with closing(connect(file)) as connection:
            return _is_intact(connection)
    except UNREADABLE:
        return False


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """A private copy, which can be searched at length while the table plays on."""
    with plain_errors(path), closing(temporary()) as private:
        with closing(connect(path)) as source:
            copy(source, private)
        yield private


def damage(path: Path, skip: Iterable[str] = ()) -> list[Group]:
    """The groups of rows that fail their checksums. Refuses a file whose structure is damaged."""
    with snapshot(path) as private:
        if not _is_well_built(private):
            raise VeladaError("db_damaged", path=path)
        return checksums.damaged(private, skip)


def _is_well_built(private: sqlite3.Connection) -> bool:
    try:
        tables = GameRow.metadata.tables.values()
        return _is_intact(private) and has_columns(private) and all(_has_keys(private, t) for t in tables)
    except UNREADABLE:
        return False


def is_legible(connection: sqlite3.Connection) -> bool:
    """Whether a snapshot in today's format is sound, has all its columns, and each value is of its kind."""
    try:
        return (
            _is_well_built(connection)
            and all(_table_is_legible(connection, table) for table in GameRow.metadata.tables.values())
            and not connection.execute("PRAGMA foreign_key_check").fetchone()
        )
    except UNREADABLE:
        return False


def has_columns(connection: sqlite3.Connection) -> bool:
    return all(
        {column[1] for column in connection.execute(f"PRAGMA table_info([{name}])")} >= set(table.c.keys())
        for name, table in GameRow.metadata.tables.items()
    )


def can_search(private: sqlite3.Connection) -> bool:
    """Before 3.44, SQLite's own check skips the search index. This one writes, so give it a snapshot."""
    try:
        private.execute("SELECT rowid, words FROM story_index").fetchall()
        private.execute("INSERT INTO story_index (story_index) VALUES ('integrity-check')")
    except UNREADABLE:
        return False
    return True


def _is_intact(connection: sqlite3.Connection) -> bool:
    connection.executescript("BEGIN; PRAGMA user_version=0; ROLLBACK")  # a damaged header can forbid writing
    return bool(
        connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
        and connection.execute("SELECT version_num FROM alembic_version").fetchone()
    )


def _has_keys(connection: sqlite3.Connection, table: Table) -> bool:
    pointed = {(key[3], key[2]) for key in connection.execute(f"PRAGMA foreign_key_list([{table.name}])")}
    return pointed == {(key.parent.name, key.column.table.name) for key in table.foreign_keys}


def _table_is_legible(connection: sqlite3.Connection, table: Table) -> bool:
    fitting = " AND ".join(map(_fits, table.columns))
    rows = connection.execute(f"SELECT {fitting}, * FROM [{table.name}]")  # text that is not UTF-8 raises
    return all(row[0] for row in rows)


def _fits(column: Column[object]) -> str:
    name = f"[{column.name}]"
    match column.type:
        case Boolean():
            test = f"{name} IN (0, 1)"
        case Integer():
            test = f"typeof({name}) = 'integer'"
        case Date():
            test = f"{name} = date({name}, '+0 days')"
        case _:
            test = f"typeof({name}) = 'text'"
    return f"({name} IS NULL OR {test})" if column.nullable else test
