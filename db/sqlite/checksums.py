"""Checksums, which tell rows that Velada wrote from rows that were damaged afterwards.

A group is the rows of one table that belong to one owner: a game, a Journey or a deck. Its checksum is the
sum of its rows' CRC-32. Triggers add each row written and subtract each row replaced, so no writer has to
remember checksums, and no write can make a damaged group look whole.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection

from db.sqlite.tables import GameRow

TABLES = GameRow.metadata.tables
# The tables that have checksums, and the kind of their rows' owner. The last three are each one group.
KINDS = {
    **dict.fromkeys(("game", "seat", "step", "sighting"), "game"),
    **dict.fromkeys(("result", "character", "scene", "statement", "exchange"), "game"),
    **dict.fromkeys(("journey", "level"), "journey"),
    **dict.fromkeys(("deck", "card"), "deck"),
    "former_name": "names",
    "ruling": "rulings",
    "answer": "answers",
}

_EVENTS = ("INSERT", "UPDATE", "DELETE")
_READS = re.compile(r"\s*(SELECT|BEGIN|PRAGMA|ATTACH)\b")
_WRITES = re.compile(r'\s*(INSERT|UPDATE|DELETE) (?:INTO |FROM )?(?:main\.)?"?(?!OR )(\w+)')


class Group(NamedTuple):
    table: str
    owner: str


def owner_sql(table: str, row: str = "") -> str:
    """The SQL for a row's owner. `row` is a prefix, such as "NEW."."""
    kind = KINDS[table]
    return "''" if kind not in TABLES else f"{row}id" if table == kind else f"{row}{kind}_id"


def crc_sql(columns: Iterable[str], row: str = "") -> str:
    """The SQL for one row's CRC. It is part of the stored format."""
    values = " || ',' || ".join(f"quote({row}[{column}])" for column in sorted(columns))
    return f"crc32(CAST({values} AS BLOB))"


def stored(connection: sqlite3.Connection) -> dict[Group, Any]:
    rows = connection.execute("SELECT CAST(name AS BLOB), CAST(owner AS BLOB), value FROM checksum")
    return {Group(_text(name), _text(owner)): value for name, owner, value in rows}


def computed(connection: sqlite3.Connection, tables: Iterable[str] = KINDS) -> dict[Group, int]:
    """What the rows add up to now, with the columns that the file has."""
    sums: dict[Group, int] = {}
    for table in tables:
        if columns := [column[1] for column in connection.execute(f"PRAGMA table_info([{table}])")]:
            query = (
                f"SELECT CAST({owner_sql(table)} AS BLOB), sum({crc_sql(columns)}) FROM [{table}] GROUP BY 1"
            )
            sums |= {Group(table, _text(owner)): value for owner, value in connection.execute(query)}
    return sums


def damaged(connection: sqlite3.Connection, skip: Iterable[str] = ()) -> list[Group]:
    """Every group that does not add up to its checksum, apart from those of the tables to skip."""
    right, found = stored(connection), computed(connection, KINDS.keys() - skip)
    groups = (group for group in right.keys() | found.keys() if group.table not in skip)
    return sorted(group for group in groups if right.get(group, 0) != found.get(group, 0))


def is_whole(connection: sqlite3.Connection, owner: str, tables: tuple[str, ...]) -> bool:
    return bool(connection.execute(_whole_sql(tables), {"owner": owner}).fetchone()[0])


def holds_whole(connection: sqlite3.Connection, group: Group) -> bool:
    """Whether a backup has the group's owner, and the group undamaged, even if with no rows."""
    known = connection.execute("SELECT 1 FROM checksum WHERE owner = ?", [group.owner]).fetchone()
    return bool(known) and is_whole(connection, group.owner, (group.table,))


def accept(connection: sqlite3.Connection, group: Group) -> None:
    """Take the group's rows as right, whatever they are now."""
    connection.execute("DELETE FROM checksum WHERE name = ? AND owner = ?", group)
    if value := connection.execute(_sum_sql(group.table), {"owner": group.owner}).fetchone()[0]:
        connection.execute("INSERT INTO checksum (name, owner, value) VALUES (?, ?, ?)", (*group, value))


@contextmanager
def carried_over(connection: sqlite3.Connection) -> Iterator[None]:
    """Around migrations, which may change any row. A group that was damaged before them still is after."""
    sums: Counter[Group] = Counter()
    if connection.execute("PRAGMA table_info(checksum)").fetchall():
        sums.update({group: value for group, value in stored(connection).items() if isinstance(value, int)})
        sums.subtract(computed(connection))
    yield
    sums.update(computed(connection))
    connection.execute("DELETE FROM checksum")
    rows = ((*group, value) for group, value in sums.items() if value)
    connection.executemany("INSERT INTO checksum (name, owner, value) VALUES (?, ?, ?)", rows)


def track(connection: Connection, cursor: sqlite3.Cursor, statement: str, *_: object) -> None:
    """Runs before each statement, and creates the triggers that it can fire.

    The triggers are temporary, so that any SQLite program can still open the file. Every tap has a new
    connection, and creating all of them would slow it down.
    """
    created = connection.info.setdefault("triggers", set())
    for trigger in _triggers_for(statement):
        if not created:  # Without the second pragma, a REPLACE fires no trigger for the row that it deletes.
            cursor.execute("PRAGMA temp_store=MEMORY").execute("PRAGMA recursive_triggers=ON")
        if trigger not in created:
            cursor.execute(_trigger_sql(*trigger))
            created.add(trigger)


def sum_staged(stage: sqlite3.Connection, table: str) -> None:
    """Work out the checksums of rows that wait in another file, so that `insert_staged` need not."""
    sums = f"SELECT {owner_sql(table)}, '{table}', sum({crc_sql(TABLES[table].c.keys())}) FROM [{table}]"
    stage.execute(f"CREATE TABLE {table}_sums AS {sums} GROUP BY 1")


def insert_staged(connection: Connection, cursor: sqlite3.Cursor, table: str) -> None:
    """Copy them from the file attached as `stage`. A trigger would hold the lock several times as long."""
    cursor.execute(f"DROP TRIGGER IF EXISTS temp.{table}_INSERT")
    connection.info.get("triggers", set()).discard((table, "INSERT"))
    columns = ", ".join(TABLES[table].c.keys())
    cursor.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM stage.{table}")
    cursor.execute(
        f"""INSERT INTO checksum (owner, name, value) SELECT * FROM stage.{table}_sums WHERE true
        ON CONFLICT (owner, name) DO UPDATE SET value = value + excluded.value"""
    )


def _triggers_for(statement: str) -> list[tuple[str, str]]:
    if _READS.match(statement):
        return []
    if write := _WRITES.match(statement):
        event, table = write.groups()
        cascades = event == "DELETE" and table in KINDS.values()
        if not cascades:
            events = _EVENTS if "ON CONFLICT" in statement else (event,)
            return [(table, event) for event in events if table in KINDS]
    return [(table, event) for table in KINDS for event in _EVENTS]


@cache
def _trigger_sql(table: str, event: str) -> str:
    def add(sign: str, row: str) -> str:
        return f"""INSERT INTO checksum (name, owner, value)
            VALUES ('{table}', {owner_sql(table, row)}, {sign}{crc_sql(TABLES[table].c.keys(), row)})
            ON CONFLICT (owner, name) DO UPDATE SET value = value + excluded.value;"""

    body = (add("-", "OLD.") if event != "INSERT" else "") + (add("+", "NEW.") if event != "DELETE" else "")
    if event == "DELETE":
        # Deleting a damaged game, Journey or deck is the end of its damage too.
        gone = "true" if table == KINDS[table] else f"name = '{table}' AND value = 0"
        body += f"DELETE FROM checksum WHERE owner = {owner_sql(table, 'OLD.')} AND {gone};"
    return f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.[{table}] BEGIN {body} END"


@cache
def _whole_sql(tables: tuple[str, ...]) -> str:
    right = "SELECT coalesce(sum(value), 0) FROM checksum WHERE owner = :owner AND name = '{}'"
    return "SELECT " + " AND ".join(f"({_sum_sql(table)}) = ({right.format(table)})" for table in tables)


def _sum_sql(table: str) -> str:
    crc = crc_sql(TABLES[table].c.keys())
    return f"SELECT coalesce(sum({crc}), 0) FROM [{table}] WHERE {owner_sql(table)} = :owner"


def _text(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")
