"""Copying whatever can still be read of a broken database file into a new one.

The checksums are copied as they are, so they then tell which rows were lost or misread.
"""

import filecmp
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from db.sqlite import mending, restore, schema, scratch
from db.sqlite.checksums import TABLES
from db.sqlite.connection import connect, plain_errors
from db.sqlite.folder import DATABASE
from db.sqlite.soundness import UNREADABLE
from engine.errors import VeladaError

_HEADER, _PAGE_COUNT = 100, slice(28, 32)


def rebuild(folder: Path) -> bool:
    """Replace the database, and keep the old file. False if games may have been lost without a trace.

    Refuses a file that does not show itself to be in today's format.
    """
    path = folder / DATABASE
    with plain_errors(path), scratch.partial(folder) as old, scratch.partial(folder) as new:
        as_found = shutil.copyfile(path, old.with_name("as-found"))
        shutil.copyfile(as_found, old)
        new.write_bytes(_empty_database())
        with closing(connect(new)) as target:
            _mend_layout(old, target)
            with closing(_lenient(old)) as source:
                if not _is_todays(source, old):
                    raise VeladaError("db_damaged", path=path)
                complete = _copy(source, target, folder)
        if not filecmp.cmp(path, as_found, shallow=False):  # A step was saved meanwhile.
            raise VeladaError("db_locked", path=path)
        restore.replace_file(folder, new)
    return complete


@cache
def _empty_database() -> bytes:
    with scratch.partial(Path(gettempdir())) as file:
        schema.migrate(file)
        return file.read_bytes()


def _mend_layout(old: Path, empty: sqlite3.Connection) -> None:
    """The header and the tables' definitions are the same in every database of a format."""
    header = bytearray(_empty_database()[:_HEADER])
    header[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the file's size.
    with old.open("r+b") as file:
        file.write(header)
    mend = (
        "UPDATE sqlite_master SET type = ?1, name = ?2, tbl_name = ?3, sql = ?4 WHERE name = ?2 OR sql = ?4"
    )
    with suppress(*UNREADABLE), closing(_lenient(old)) as source:
        source.execute("BEGIN")
        source.executemany(mend, empty.execute("SELECT type, name, tbl_name, sql FROM sqlite_master"))
        source.execute("COMMIT")


def _lenient(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute("PRAGMA writable_schema=ON")  # It then passes over a definition that it cannot read.
    return connection


def _is_todays(source: sqlite3.Connection, file: Path) -> bool:
    """The format's number is stored twice: in its table, and in that table's index."""
    stated: set[Any] = set()
    for way in ("NOT INDEXED", "ORDER BY 1"):
        with suppress(*UNREADABLE):
            stated.update(*source.execute(f"SELECT version_num FROM alembic_version {way}"))
    if not stated:  # The list of tables is broken, so look for the row itself: a record of one short text.
        return b"\x02\x15" + schema.FORMATS[-1].encode() in file.read_bytes()
    return schema.FORMATS[-1] in stated


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, folder: Path) -> bool:
    cut_short: set[str] = set()
    target.executescript("PRAGMA foreign_keys=OFF; PRAGMA synchronous=OFF; BEGIN")
    for name, table in TABLES.items():
        columns = ", ".join(f"[{column.name}]" for column in table.c)
        insert = f"INSERT OR IGNORE INTO [{name}] ({columns}) VALUES ({', '.join('?' * len(table.c))})"
        for row in _readable(source, name, columns, cut_short):
            with suppress(sqlite3.IntegrityError):
                target.execute(
                    insert,
                    [each.decode(errors="replace") if isinstance(each, bytes) else each for each in row],
                )
    for row in _readable(source, "story_index_content", "id, c0", cut_short):
        with suppress(sqlite3.IntegrityError):
            target.execute("INSERT INTO story_index (rowid, words) VALUES (?, ?)", row)
    if "checksum" in cut_short:  # A game that lost both its rows and its checksums would not be missed.
        for saved in mending.backups(folder):
            rows = saved.execute("SELECT owner, name, value FROM checksum")
            target.executemany("INSERT OR IGNORE INTO checksum (owner, name, value) VALUES (?, ?, ?)", rows)
            break
    target.execute("COMMIT")
    return "checksum" not in cut_short


def _readable(source: sqlite3.Connection, table: str, columns: str, cut_short: set[str]) -> Iterator[Any]:
    """A table's rows up to the first broken page, and then from its other end back to the last."""
    query = f"SELECT {columns} FROM [{table}] NOT INDEXED"
    try:
        yield from source.execute(query)
    except UNREADABLE:
        cut_short.add(table)
        with suppress(*UNREADABLE):
            order = "owner DESC, name DESC" if table == "checksum" else "rowid DESC"
            yield from source.execute(f"{query} ORDER BY {order}")
